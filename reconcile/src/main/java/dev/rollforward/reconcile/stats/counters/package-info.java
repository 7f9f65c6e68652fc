/** GoldenGate's counters as values, and the form in which the ledger stores them. */
package dev.rollforward.reconcile.stats.counters;
