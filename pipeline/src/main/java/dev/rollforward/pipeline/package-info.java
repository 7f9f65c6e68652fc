/** What every use case works with: the settings, the warehouse, the ledger and the leases. */
package dev.rollforward.pipeline;
