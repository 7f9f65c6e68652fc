package dev.rollforward.report;

import static java.util.stream.Collectors.joining;

import dev.rollforward.model.Check;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.model.Plural;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * A check as text that is safe to print.
 *
 * @param summary line by line
 * @param tables the counts that the check compared, unequal ones first
 * @param more says how many samples are left out; empty if none is
 * @param otherDays names the other days that have the same cause; empty if none has
 */
record ShownCheck(
    String name,
    CheckStatus status,
    List<String> summary,
    List<CountsTable> tables,
    List<ShownSample> samples,
    String more,
    String otherDays) {
  private static final int MAX_DIFFERENCES = 6;
  private static final int MAX_TABLES = 3;

  /**
   * A sample. With an empty key, it is a plain line of detail.
   *
   * @param more says which further columns differ; empty if none does
   */
  record ShownSample(String key, String problem, List<ShownDifference> differences, String more) {}

  record ShownDifference(String column, String expected, String found) {}

  static ShownCheck of(Cause cause, boolean rowValues, int maxSamples) {
    Check check = cause.check();
    List<Window> windows = Window.allOf(check.samples());
    List<Check.Sample> lines = windows.stream().flatMap(window -> window.lines().stream()).toList();
    int omitted = lines.size() - maxSamples;
    return new ShownCheck(
        Wording.line(check.name()),
        check.status(),
        check.summary().lines().map(Wording::line).toList(),
        windows.stream()
            .filter(window -> !window.counts().isEmpty())
            .limit(MAX_TABLES)
            .map(window -> CountsTable.of(window.counts(), cause.firstDay().rejected()))
            .toList(),
        lines.stream().limit(maxSamples).map(sample -> shown(sample, rowValues)).toList(),
        omitted > 0 ? "And " + Plural.of(omitted, "more sample") + "." : "",
        cause.otherDays());
  }

  /** Some samples, and the counts that follow them. Only source-counts has counts. */
  private record Window(List<Check.Sample> lines, List<Check.StageCounts> counts) {
    /** Unequal windows come first, so that cutting the list never hides them. */
    static List<Window> allOf(List<Check.Sample> samples) {
      List<Window> windows = new ArrayList<>();
      for (Check.Sample sample : samples) {
        if (windows.isEmpty()
            || (sample.counts() == null && !windows.get(windows.size() - 1).counts().isEmpty())) {
          windows.add(new Window(new ArrayList<>(), new ArrayList<>()));
        }
        Window window = windows.get(windows.size() - 1);
        if (sample.counts() == null) {
          window.lines().add(sample);
        } else {
          window.counts().add(sample.counts());
        }
      }
      windows.sort(
          Comparator.comparing(
              window -> window.counts().stream().noneMatch(Check.StageCounts::isUnequal)));
      return windows;
    }
  }

  private static ShownSample shown(Check.Sample sample, boolean rowValues) {
    int inFull = rowValues ? MAX_DIFFERENCES : 0;
    String others =
        sample.differences().stream()
            .skip(inFull)
            .map(difference -> Wording.line(difference.column()))
            .collect(joining(", "));
    return new ShownSample(
        rowValues ? Wording.key(sample.key()) : "",
        Wording.line(sample.problem()),
        sample.differences().stream().limit(inFull).map(ShownCheck::shown).toList(),
        others.isEmpty() ? "" : (rowValues ? "also differs in " : "differs in ") + others);
  }

  private static ShownDifference shown(Check.Difference difference) {
    return new ShownDifference(
        Wording.line(difference.column()),
        Wording.valueComparedTo(difference.expected(), difference.found()),
        Wording.valueComparedTo(difference.found(), difference.expected()));
  }
}
