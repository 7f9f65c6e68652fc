package dev.rollforward.ingest.changelog;

import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Counts rejects by their cause, which is their reason without its values and numbers. */
public final class RejectCauses {
  /** From the first opening quote to the last closing one, because a value can hold quotes too. */
  private static final Pattern QUOTED =
      Pattern.compile("(?<![\\p{L}\\d])['\"].*['\"](?![\\p{L}\\d])");

  private static final Pattern NUMBER = Pattern.compile("(?<![\\p{L}\\d_])\\d+");
  private static final int MOST_CAUSES = 1000;

  private final Map<String, Cause> causes = new LinkedHashMap<>();

  /**
   * The rejects that have one cause.
   *
   * @param text the first one's reason, without what it quotes from the record
   * @param example the first one, as its caller described it
   */
  public record Cause(String text, long rejects, String example) {}

  public void add(String reason, long rejects, String example) {
    String text = QUOTED.matcher(reason).replaceAll("'...'");
    String key = NUMBER.matcher(text).replaceAll("0");
    boolean hasRoom = causes.size() < MOST_CAUSES || causes.containsKey(key);
    causes.merge(
        hasRoom ? key : "",
        new Cause(hasRoom ? text : "other reasons", rejects, example),
        (first, next) -> new Cause(first.text(), first.rejects() + rejects, first.example()));
  }

  public List<Cause> mostFrequentFirst() {
    return causes.values().stream()
        .sorted(Comparator.comparingLong(Cause::rejects).reversed())
        .toList();
  }
}
