package dev.rollforward.pipeline;

import static java.util.Objects.requireNonNull;

import dev.rollforward.ingest.dump.Loader;
import dev.rollforward.ledger.Lease;
import dev.rollforward.ledger.Ledger;
import dev.rollforward.merge.MergeRefusedException;
import dev.rollforward.model.Day;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * An empty load that stands before a table's first change. Unlike a dump, it holds none of the
 * changes before its day.
 */
public final class EmptyStart {
  private EmptyStart() {}

  /**
   * Makes one if the table has no load, or moves it back before changes that have come since.
   * Returns its day if it did.
   */
  public static Optional<Day> place(
      Pipeline pipeline, TableSettings table, Lease lease, Loader loader) {
    TableState state = pipeline.state(table);
    Optional<Day> overtaken = overtaken(pipeline.ledger(), table.name(), state);
    Optional<Day> start =
        firstChange(state)
            .map(Day::previous)
            .filter(unused -> state.loadDays().isEmpty() || overtaken.isPresent());
    start.ifPresent(
        day -> {
          // The old one first: with no load a merge refuses, and with both it would trust the
          // later.
          overtaken.ifPresent(
              old ->
                  pipeline
                      .warehouse()
                      .drop(
                          table.table().base().on(old),
                          requireNonNull(state.snapshots().loads().get(old)),
                          lease::confirm));
          pipeline
              .ledger()
              .loads()
              .saveEmptyStart(lease, day, loader.load(List.of(), day, lease::confirm));
        });
    return start;
  }

  static void requireFirst(Ledger ledger, String table, TableState state) {
    Optional<Day> overtaken = overtaken(ledger, table, state);
    if (overtaken.isPresent()) {
      throw new MergeRefusedException(
          "Cannot merge %s: it was started empty at the end of %s, and now has changes of %s.\nNothing was written. Start it before those with: rollforward merge %s --start-empty"
              .formatted(table, overtaken.get(), firstChange(state).orElseThrow(), table));
    }
  }

  private static Optional<Day> overtaken(Ledger ledger, String table, TableState state) {
    return Optional.ofNullable(state.snapshots().loads().firstEntry())
        .filter(
            load ->
                firstChange(state).filter(first -> !first.isAfter(load.getKey())).isPresent()
                    && state.frozenThrough().isEmpty())
        .filter(load -> ledger.loads().isEmptyStart(table, load.getKey(), load.getValue()))
        .map(Map.Entry::getKey);
  }

  private static Optional<Day> firstChange(TableState state) {
    return Stream.concat(state.loggedDays().stream(), state.firstRejectedDay().stream())
        .min(Comparator.naturalOrder());
  }
}
