package dev.rollforward.pipeline;

import dev.rollforward.ingest.source.Sleeper;
import dev.rollforward.ledger.Ledger;
import dev.rollforward.model.Day;
import dev.rollforward.warehouse.Warehouse;
import java.time.Clock;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;

/** What all work is done with. Any number of threads can share it. */
public record Pipeline(
    Settings settings, Warehouse warehouse, Ledger ledger, Clock clock, Sleeper sleeper) {
  public Day today() {
    return Day.of(clock.instant(), settings.timezone());
  }

  /** Fails if what is stored for the table no longer fits its settings. */
  public TableSettings verified(TableSettings table) {
    table.table().storedTables().forEach(warehouse::verify);
    return table;
  }

  public TableState state(TableSettings table) {
    return new TableState(warehouse, ledger, verified(table).rules());
  }

  /** The newest day that has a snapshot or a load. It reads no log. */
  public Optional<Day> newestDay(TableSettings table) {
    return Stream.of(table.table().base(), table.table().result())
        .flatMap(stored -> warehouse.partitions(stored).keySet().stream())
        .max(Comparator.naturalOrder());
  }
}
