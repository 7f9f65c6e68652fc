package dev.rollforward.reconcile.stats;

import static java.util.stream.Collectors.joining;

import dev.rollforward.ingest.SourceTable;
import dev.rollforward.merge.check.LogCounter;
import dev.rollforward.model.Check;
import dev.rollforward.model.CheckStatus;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Turns one day's evidence into its check. */
final class Judgement {
  /** A longer gap warns even where the log is empty, since that is how a loss would look. */
  private static final Duration LONGEST_QUIET_GAP = Duration.ofHours(1);

  private final Evidence evidence;
  private final List<String> failures = new ArrayList<>();
  private final List<String> warnings = new ArrayList<>();
  private final List<String> lines = new ArrayList<>();

  private Judgement(Evidence evidence) {
    this.evidence = evidence;
  }

  static Check of(SourceTable table, Evidence evidence, LogCounter log) {
    Judgement judgement = new Judgement(evidence);
    List<String> rivals = evidence.rivalNames();
    if (!rivals.isEmpty()) {
      judgement.warn(
          "%s could be any of %s in the statistics. Write tables.%s.source-table in full, or use stats.ignore"
              .formatted(table.sourceName(), rivals, table.table().name()));
    } else if (!evidence.windows().isEmpty()) {
      judgement.compare(new LogCounts(evidence, log));
    }
    evidence
        .problems()
        .forEach(problem -> judgement.warn("statistics are missing from " + problem));
    return judgement.check(table);
  }

  private void compare(LogCounts log) {
    List<Comparison> comparisons = Comparison.of(evidence.windows(), log);
    for (Chain chain : Chain.of(comparisons, evidence)) {
      lines.addAll(chain.lines());
      failures.addAll(chain.breaks());
    }
    for (Comparison comparison : comparisons) {
      Outcome outcome = comparison.outcome();
      String finding = label(comparison.window().route()) + ": " + outcome.text();
      if (outcome.status() == CheckStatus.WARN) {
        warnings.add(finding);
      } else if (outcome.status() == CheckStatus.FAIL && failures.isEmpty()) {
        failures.add(finding);
      }
    }
    evidence.routes().forEach(route -> weighGaps(route, log));
  }

  private void weighGaps(Route route, LogCounts log) {
    List<Span> gaps = evidence.gaps(route);
    long outside = gaps.stream().mapToLong(gap -> log.in(gap).operations()).sum();
    Duration length = gaps.stream().map(Span::length).reduce(Duration.ZERO, Duration::plus);
    if (outside > 0 || length.compareTo(LONGEST_QUIET_GAP) > 0) {
      warn(
          "%s has no counts for %s, with %s of the day's %s changes"
              .formatted(
                  label(route),
                  gaps.stream().map(gap -> gap.text(evidence.zone())).collect(joining(" and ")),
                  outside,
                  log.in(evidence.day()).operations()));
    }
  }

  private void warn(String line) {
    warnings.add(line);
    lines.add(line);
  }

  private Check check(SourceTable table) {
    if (!failures.isEmpty()) {
      return check(CheckStatus.FAIL, failures.stream().distinct().collect(joining("; ")));
    }
    if (!warnings.isEmpty()) {
      int more = warnings.size() - 1;
      return check(
          CheckStatus.WARN, warnings.get(0) + (more > 0 ? " (and " + more + " more)" : ""));
    }
    if (evidence.windows().isEmpty()) {
      return check(
          CheckStatus.NOT_CHECKED, "no statistics of " + table.sourceName() + " cover this day");
    }
    return check(
        CheckStatus.PASS,
        "the log agrees with "
            + evidence.routes().stream().map(this::label).collect(joining(", ")));
  }

  private Check check(CheckStatus status, String summary) {
    return new Check(
        SourceCounts.NAME,
        status,
        summary,
        lines.stream().map(line -> new Check.Sample(Map.of(), line)).toList());
  }

  private String label(Route route) {
    return route.labelAmong(evidence.routes());
  }
}
