package dev.rollforward.model;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The result of one check for one day.
 *
 * @param summary never holds a row value, so any report may show it
 */
public record Check(String name, CheckStatus status, String summary, List<Sample> samples) {
  public static final String DAY_IS_A_LOAD = "the day is a load";

  public Check {
    samples = List.copyOf(samples);
  }

  public static Check notChecked(String name, String reason) {
    return new Check(name, CheckStatus.NOT_CHECKED, reason, List.of());
  }

  /**
   * A column whose two values differ. Java's null stands for SQL's NULL.
   *
   * @param expected the source's value, from a before image or a dump
   * @param found rollforward's value
   */
  public record Difference(String column, @Nullable String expected, @Nullable String found) {
    @Override
    public String toString() {
      return "%s: expected %s, found %s".formatted(column, shown(expected), shown(found));
    }

    private static String shown(@Nullable String value) {
      return value == null ? "NULL" : "'" + SafeText.excerpt(value) + "'";
    }
  }

  /**
   * How many changes of one kind each stage counted, in the order that a change passes the stages.
   *
   * @param operation such as "updates"
   */
  public record StageCounts(String operation, List<StageCount> stages) {
    public boolean isUnequal() {
      return stages.stream().anyMatch(StageCount::isUnequal);
    }
  }

  /** A count is unequal if it differs from that of the stage before by more than is allowed. */
  public record StageCount(String stage, long count, boolean isUnequal) {}

  /**
   * One example of a problem that the check found.
   *
   * @param key the row's key values by column name; empty if the problem is not about a known row
   * @param problem never holds a row value, but may name columns, ids and commit times
   * @param counts the same as the problem's text, if that compares counts; otherwise null
   */
  public record Sample(
      Map<String, @Nullable String> key,
      String problem,
      List<Difference> differences,
      @Nullable StageCounts counts) {
    public Sample(Map<String, @Nullable String> key, String problem, List<Difference> differences) {
      this(key, problem, differences, null);
    }

    public Sample(Map<String, @Nullable String> key, String problem) {
      this(key, problem, List.of());
    }

    @Override
    public String toString() {
      return (key.isEmpty() ? "" : SafeText.ofKey(key) + ": ")
          + problem
          + differences.stream().map(difference -> "; " + difference).collect(joining());
    }
  }
}
