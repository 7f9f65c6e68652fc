/** The source-counts check: collects, parses and prunes captures of GoldenGate's statistics. */
package dev.rollforward.reconcile.stats;
