/** Builds the days that are due: merge, backfill, and the run that the service repeats. */
package dev.rollforward.pipeline.catchup;
