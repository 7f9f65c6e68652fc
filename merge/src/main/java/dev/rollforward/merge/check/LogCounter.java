package dev.rollforward.merge.check;

import java.time.Instant;
import java.util.List;

/**
 * Counts one table's distinct changes by when they were committed. Each call is a warehouse query.
 */
public interface LogCounter {
  /** Repeats are not counted, under whatever id they came. */
  record Operations(long inserts, long updates, long deletes) {}

  /**
   * The changes of each interval from one edge up to, but not including, the next. The edges rise.
   */
  List<Operations> between(List<Instant> edges);
}
