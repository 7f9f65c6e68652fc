package dev.rollforward.pipeline;

import static java.util.Objects.requireNonNull;

import dev.rollforward.ledger.BuiltDay;
import dev.rollforward.ledger.Lease;
import dev.rollforward.model.Day;
import dev.rollforward.warehouse.Warehouse;
import java.util.ArrayList;
import java.util.List;

/** Drops what a table's retention lets go. It can be stopped anywhere, and run again. */
public final class Archive {
  private Archive() {}

  /**
   * Returns what was dropped.
   *
   * @param stop ends the work by throwing
   */
  public static ArchivePlan run(
      Pipeline pipeline, TableSettings table, Lease lease, Runnable stop) {
    Warehouse warehouse = pipeline.warehouse();
    warehouse.recover(table.name());
    TableState state = pipeline.state(table);
    ArchivePlan plan = ArchivePlan.of(pipeline, table, state);
    Runnable fence =
        () -> {
          stop.run();
          lease.confirm();
        };

    // The logs first, since the snapshot that they start from is needed until they are gone.
    List<Day> logs = new ArrayList<>();
    for (Day day : plan.logs()) {
      fence.run();
      pipeline.ledger().logPartitions().markDropped(table.name(), day);
      if (!warehouse.drop(
          table.table().log().on(day), requireNonNull(state.log().partitions().get(day)), fence)) {
        return new ArchivePlan(List.of(), logs, "a change for %s has just arrived".formatted(day));
      }
      logs.add(day);
    }
    List<Day> snapshots = new ArrayList<>();
    for (Day day : plan.snapshots()) {
      // Marked first, or a crash would leave a day that looks missing.
      state
          .builtDay(day)
          .ifPresent(
              built -> pipeline.ledger().days().amend(table.name(), built, BuiltDay::dropped));
      if (warehouse.drop(
          table.table().result().on(day),
          requireNonNull(state.snapshots().results().get(day)),
          fence)) {
        snapshots.add(day);
      }
    }
    return new ArchivePlan(snapshots, logs, plan.logsHeldBy());
  }
}
