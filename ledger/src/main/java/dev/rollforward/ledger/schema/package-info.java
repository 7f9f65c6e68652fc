/** Creates and upgrades the ledger's tables, with the numbered SQL scripts in its resources. */
package dev.rollforward.ledger.schema;
