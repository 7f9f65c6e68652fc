/** Compares a snapshot with a dump of the source, row by row. */
package dev.rollforward.reconcile.dump;
