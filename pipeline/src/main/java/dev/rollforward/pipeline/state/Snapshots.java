package dev.rollforward.pipeline.state;

import dev.rollforward.ledger.BuiltDay;
import dev.rollforward.ledger.Loads;
import dev.rollforward.model.Day;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * The days of one table that have rows.
 *
 * @param loads the loads in the warehouse
 * @param results the snapshots in the warehouse, each with its version
 * @param built the ledger's record of each day that was built
 */
public record Snapshots(
    NavigableMap<Day, Loads.Recorded> loads,
    NavigableMap<Day, String> results,
    NavigableMap<Day, BuiltDay> built) {
  public NavigableSet<Day> daysWithRows() {
    NavigableSet<Day> days = new TreeSet<>(results.keySet());
    days.addAll(loads.keySet());
    return days;
  }

  /** The version of a day's snapshot. A snapshot that retention dropped keeps its version. */
  Optional<String> versionOf(Day day) {
    return Optional.ofNullable(results.get(day))
        .or(
            () ->
                Optional.ofNullable(built.get(day))
                    .filter(BuiltDay::isDropped)
                    .map(BuiltDay::version));
  }

  Snapshots with(BuiltDay day) {
    Snapshots copy = new Snapshots(loads, new TreeMap<>(results), new TreeMap<>(built));
    copy.results.put(day.day(), day.version());
    copy.built.put(day.day(), day);
    return copy;
  }
}
