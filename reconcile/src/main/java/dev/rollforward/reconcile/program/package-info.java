/** Runs the programs that the settings name. */
package dev.rollforward.reconcile.program;
