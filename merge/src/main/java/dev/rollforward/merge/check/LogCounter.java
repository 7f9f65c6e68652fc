package dev.rollforward.merge.check;

import java.time.Instant;
import java.util.List;

/** Counts one table's distinct changes by commit time. Each call queries the warehouse. */
public interface LogCounter {
  /** Repeats are not counted, even if they came under a new id. */
  record Operations(long inserts, long updates, long deletes) {}

  /**
   * Counts the changes from each edge up to, but not including, the next. The edges must be in
   * ascending order.
   */
  List<Operations> between(List<Instant> edges);
}
