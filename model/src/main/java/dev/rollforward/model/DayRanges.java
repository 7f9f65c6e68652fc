package dev.rollforward.model;

import java.util.Collection;
import java.util.NavigableSet;
import java.util.StringJoiner;
import java.util.TreeSet;

/** Writes a set of days as ranges, such as {@code 20161206 to 20161209, 20161212}. */
public final class DayRanges {
  private DayRanges() {}

  public static String describe(Collection<Day> days) {
    NavigableSet<Day> sorted = new TreeSet<>(days);
    StringJoiner ranges = new StringJoiner(", ");
    Day first = null;
    for (Day day : sorted) {
      first = first == null ? day : first;
      if (!sorted.contains(day.next())) {
        ranges.add(first.equals(day) ? day.toString() : first + " to " + day);
        first = null;
      }
    }
    return ranges.toString();
  }
}
