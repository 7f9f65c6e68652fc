package dev.rollforward.ingest;

/** Receives what a reader tells the user while it works. */
public interface ProgressListener {
  /**
   * Reports progress, and is called often. If the size is unknown, it is 0 and {@code input} says
   * what is counted, as in "rows of orders.parquet".
   */
  default void progress(String input, long done, long size) {}

  /** Reports something that was skipped, or read in a way that the user may not expect. */
  void note(String message);
}
