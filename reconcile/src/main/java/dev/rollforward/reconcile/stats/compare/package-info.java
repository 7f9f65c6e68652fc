/** Finds the windows that GoldenGate counted around a day, and compares them with the log. */
package dev.rollforward.reconcile.stats.compare;
