package dev.rollforward.model;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one check found for one day.
 *
 * @param summary holds no row value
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
   * A column that differs. A null is NULL.
   *
   * @param expected what the source says, in a before image or a dump
   * @param found what rollforward has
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
   * One thing that is wrong.
   *
   * @param key the row's key as text by column; empty if it concerns no known row
   * @param problem holds no row value, but may name columns, ids and commit times
   */
  public record Sample(
      Map<String, @Nullable String> key, String problem, List<Difference> differences) {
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
