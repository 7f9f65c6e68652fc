package dev.rollforward.pipeline;

import dev.rollforward.ledger.BuiltDay;
import dev.rollforward.ledger.Ledger;
import dev.rollforward.model.Day;
import dev.rollforward.model.Partition;
import dev.rollforward.model.Table;
import dev.rollforward.warehouse.Warehouse;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;

/** Which days of one table have rows in the warehouse, and what the ledger knows of them. */
final class Snapshots {
  private final Table table;
  private final NavigableMap<Day, String> loads;
  private final NavigableMap<Day, String> results;
  private final NavigableMap<Day, BuiltDay> built;

  Snapshots(Warehouse warehouse, Ledger ledger, Table table) {
    this.table = table;
    this.loads = warehouse.partitions(table.base());
    this.results = new TreeMap<>(warehouse.partitions(table.result()));
    this.built = ledger.days().of(table.name());
  }

  /** Each with its version. */
  NavigableMap<Day, String> loads() {
    return loads;
  }

  /** Each with its version. */
  NavigableMap<Day, String> results() {
    return results;
  }

  NavigableMap<Day, BuiltDay> built() {
    return built;
  }

  NavigableSet<Day> daysWithRows() {
    NavigableSet<Day> days = new TreeSet<>(results.keySet());
    days.addAll(loads.keySet());
    return days;
  }

  /** A load stands in for its day's snapshot. */
  Optional<Partition> rowsOf(Day day) {
    if (loads.containsKey(day)) {
      return Optional.of(table.base().on(day));
    }
    return results.containsKey(day) ? Optional.of(table.result().on(day)) : Optional.empty();
  }

  /** The version of a day's snapshot, which one that retention dropped keeps. */
  Optional<String> versionOf(Day day) {
    return Optional.ofNullable(results.get(day))
        .or(
            () ->
                Optional.ofNullable(built.get(day))
                    .filter(BuiltDay::isDropped)
                    .map(BuiltDay::version));
  }
}
