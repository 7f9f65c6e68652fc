/** Compares snapshots with what the source says. */
package dev.rollforward.reconcile;
