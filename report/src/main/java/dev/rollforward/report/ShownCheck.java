package dev.rollforward.report;

import static java.util.stream.Collectors.joining;

import dev.rollforward.model.Check;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.model.Plural;
import java.util.List;

/**
 * A check as text that is safe to print.
 *
 * @param summary line by line
 * @param more says how many samples are left out; empty if none is
 */
record ShownCheck(
    String name, CheckStatus status, List<String> summary, List<ShownSample> samples, String more) {
  private static final int MAX_DIFFERENCES = 6;

  /**
   * A sample. With an empty key, it is a plain line of detail.
   *
   * @param more says which further columns differ; empty if none does
   */
  record ShownSample(String key, String problem, List<ShownDifference> differences, String more) {}

  record ShownDifference(String column, String expected, String found) {}

  static ShownCheck of(Check check, boolean rowValues, int maxSamples) {
    int omitted = check.samples().size() - maxSamples;
    return new ShownCheck(
        Wording.line(check.name()),
        check.status(),
        check.summary().lines().map(Wording::line).toList(),
        check.samples().stream().limit(maxSamples).map(sample -> shown(sample, rowValues)).toList(),
        omitted > 0 ? "And " + Plural.of(omitted, "more sample") + "." : "");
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
