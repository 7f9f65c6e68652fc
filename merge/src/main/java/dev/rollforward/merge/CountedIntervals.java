package dev.rollforward.merge;

import dev.rollforward.model.BusinessCalendar;
import dev.rollforward.model.CommitTime;
import dev.rollforward.model.CommitWindow;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/**
 * The intervals of commit time in which a log's operations are to be counted.
 *
 * @param edges the start of each interval, and the end of the last
 */
record CountedIntervals(List<CommitTime> edges) {
  static CountedIntervals between(List<Instant> edges, BusinessCalendar calendar) {
    return new CountedIntervals(edges.stream().map(calendar::commitTimeAt).toList());
  }

  int size() {
    return edges.size() - 1;
  }

  /** Where the source's clock goes back for the winter, rising instants are not rising times. */
  CommitWindow window() {
    return new CommitWindow(edges.get(0), Collections.max(edges));
  }
}
