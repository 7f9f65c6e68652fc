/** Loads a table's full dump from CSV, JSON Lines or Parquet. */
package dev.rollforward.ingest.dump;
