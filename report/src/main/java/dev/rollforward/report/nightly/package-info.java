/** Decides when the service sends a report, and writes it from the ledger. */
package dev.rollforward.report.nightly;
