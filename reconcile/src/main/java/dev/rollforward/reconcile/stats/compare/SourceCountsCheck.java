package dev.rollforward.reconcile.stats.compare;

import static java.util.stream.Collectors.joining;

import dev.rollforward.ingest.table.SourceTable;
import dev.rollforward.merge.check.LogCounter;
import dev.rollforward.model.Check;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.reconcile.stats.counters.Mapping;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Turns one day's statistics and the log's counts into the result of the check. */
public final class SourceCountsCheck {
  public static final String NAME = "source-counts";

  /**
   * A longer gap warns even if the log has no changes in it, because a loss would look the same.
   */
  private static final Duration LONGEST_QUIET_GAP = Duration.ofHours(1);

  private final DayStatistics statistics;
  private final List<String> failures = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private final List<Check.Sample> lines = new ArrayList<>();

  private SourceCountsCheck(DayStatistics statistics) {
    this.statistics = statistics;
  }

  public static Check of(
      SourceTable table, DayStatistics statistics, LogCounter log, long rejected) {
    SourceCountsCheck check = new SourceCountsCheck(statistics);
    List<String> ambiguous = statistics.ambiguousNames();
    if (!ambiguous.isEmpty()) {
      check.warn(
          "%s could be any of %s in the statistics. Write tables.%s.source-table in full, or use stats.ignore"
              .formatted(table.sourceName(), ambiguous, table.table().name()));
    } else if (!statistics.windows().isEmpty()) {
      check.compare(LogCounts.query(statistics, log), rejected);
    }
    statistics.problems().forEach(problem -> check.warn("statistics are missing from " + problem));
    return check.toCheck(table);
  }

  /** Returns the edges that {@link #of} passes to its counter. Empty if it does not count. */
  public static List<Instant> countedEdges(DayStatistics statistics) {
    return statistics.ambiguousNames().isEmpty() && !statistics.windows().isEmpty()
        ? LogCounts.edgesOf(statistics)
        : List.of();
  }

  private void compare(LogCounts log, long rejected) {
    List<WindowComparison> comparisons = WindowComparison.of(statistics.windows(), log);
    for (ProcessChain chain : ProcessChain.of(comparisons, statistics, rejected)) {
      lines.addAll(chain.lines());
      failures.addAll(chain.failures());
    }
    for (WindowComparison comparison : comparisons) {
      ComparisonResult result = comparison.result();
      String finding = label(comparison.window().mapping()) + ": " + result.text;
      if (result.status == CheckStatus.WARN) {
        warnings.add(finding);
      } else if (result.status == CheckStatus.FAIL && failures.isEmpty()) {
        failures.add(finding);
      }
    }
    statistics.mappings().forEach(mapping -> warnAboutGaps(mapping, log));
  }

  private void warnAboutGaps(Mapping mapping, LogCounts log) {
    List<TimeRange> gaps = statistics.gaps(mapping);
    long outside = gaps.stream().mapToLong(gap -> log.in(gap).operations()).sum();
    Duration length = gaps.stream().map(TimeRange::length).reduce(Duration.ZERO, Duration::plus);
    if (outside > 0 || length.compareTo(LONGEST_QUIET_GAP) > 0) {
      warn(
          "%s has no counts for %s, with %s of the day's %s changes"
              .formatted(
                  label(mapping),
                  gaps.stream().map(gap -> gap.text(statistics.zone())).collect(joining(" and ")),
                  outside,
                  log.in(statistics.day()).operations()));
    }
  }

  private void warn(String line) {
    warnings.add(line);
    lines.add(new Check.Sample(Map.of(), line));
  }

  private Check toCheck(SourceTable table) {
    if (!failures.isEmpty()) {
      return toCheck(CheckStatus.FAIL, failures.stream().distinct().collect(joining("; ")));
    }
    if (!warnings.isEmpty()) {
      int more = warnings.size() - 1;
      return toCheck(
          CheckStatus.WARN, warnings.get(0) + (more > 0 ? " (and " + more + " more)" : ""));
    }
    if (statistics.windows().isEmpty()) {
      return toCheck(
          CheckStatus.NOT_CHECKED, "no statistics of " + table.sourceName() + " cover this day");
    }
    return toCheck(
        CheckStatus.PASS,
        "the log agrees with "
            + statistics.mappings().stream().map(this::label).collect(joining(", ")));
  }

  private Check toCheck(CheckStatus status, String summary) {
    return new Check(NAME, status, summary, lines);
  }

  private String label(Mapping mapping) {
    return mapping.labelAmong(statistics.mappings());
  }
}
