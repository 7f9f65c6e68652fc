/** Checks built days again, against rejects, statistics and dumps. */
package dev.rollforward.pipeline.reconcile;
