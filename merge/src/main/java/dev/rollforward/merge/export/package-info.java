/** Writes a snapshot as CSV, JSON Lines or Parquet. */
package dev.rollforward.merge.export;
