package dev.rollforward.reconcile.stats;

import static java.util.Objects.requireNonNull;

import dev.rollforward.merge.check.LogCounter;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The log's changes in every span that a check needs, from one query. */
final class LogCounts {
  private final Map<Instant, Tally> before = new HashMap<>();

  LogCounts(Evidence evidence, LogCounter log) {
    List<Instant> edges =
        Stream.concat(Stream.of(evidence.day()), evidence.windows().stream().flatMap(Window::spans))
            .flatMap(span -> Stream.of(span.start(), span.end()))
            .distinct()
            .sorted()
            .toList();
    List<LogCounter.Operations> intervals = log.between(edges);
    Tally sum = Tally.ZERO;
    before.put(edges.get(0), sum);
    for (int i = 1; i < edges.size(); i++) {
      LogCounter.Operations next = intervals.get(i - 1);
      sum = sum.plus(new Tally(next.inserts(), next.updates(), next.deletes(), 0, 0));
      before.put(edges.get(i), sum);
    }
  }

  Tally in(Span span) {
    return requireNonNull(before.get(span.end())).minus(requireNonNull(before.get(span.start())));
  }
}
