package dev.rollforward.reconcile.stats.compare;

import static java.util.Objects.requireNonNull;

import dev.rollforward.merge.check.LogCounter;
import dev.rollforward.reconcile.stats.counters.OperationCounts;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The log's changes in every time range that a check needs, from one query.
 *
 * @param before for each edge of a range, the number of changes between the first edge and it
 */
record LogCounts(Map<Instant, OperationCounts> before) {

  static List<Instant> edgesOf(DayStatistics statistics) {
    return Stream.concat(
            Stream.of(statistics.day()), statistics.windows().stream().flatMap(Window::ranges))
        .flatMap(range -> Stream.of(range.start(), range.end()))
        .distinct()
        .sorted()
        .toList();
  }

  static LogCounts query(DayStatistics statistics, LogCounter log) {
    List<Instant> edges = edgesOf(statistics);
    List<LogCounter.Operations> intervals = log.between(edges);
    OperationCounts sum = OperationCounts.ZERO;
    Map<Instant, OperationCounts> before = new HashMap<>(Map.of(edges.get(0), sum));
    for (int i = 1; i < edges.size(); i++) {
      LogCounter.Operations next = intervals.get(i - 1);
      sum = sum.plus(new OperationCounts(next.inserts(), next.updates(), next.deletes(), 0, 0));
      before.put(edges.get(i), sum);
    }
    return new LogCounts(before);
  }

  OperationCounts in(TimeRange range) {
    return requireNonNull(before.get(range.end())).minus(requireNonNull(before.get(range.start())));
  }
}
