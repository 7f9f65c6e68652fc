/** Stores what was run, built, read and rejected, with one class for each kind of row. */
package dev.rollforward.ledger;
