package dev.rollforward.model;

import java.util.Collection;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.TreeSet;

/** Writes a set of days as ranges, such as {@code 20161206 to 20161209, 20161212}. */
public final class DayRanges {
  private DayRanges() {}

  /** Returns the last day of each run of days in a row, by its first day. */
  public static NavigableMap<Day, Day> of(Collection<Day> days) {
    NavigableSet<Day> sorted = new TreeSet<>(days);
    NavigableMap<Day, Day> ranges = new TreeMap<>();
    for (Day day : sorted) {
      ranges.put(sorted.contains(day.previous()) ? ranges.lastKey() : day, day);
    }
    return ranges;
  }

  public static String describe(Collection<Day> days) {
    StringJoiner ranges = new StringJoiner(", ");
    of(days)
        .forEach(
            (first, last) ->
                ranges.add(first.equals(last) ? first.toString() : first + " to " + last));

    return ranges.toString();
  }
}
