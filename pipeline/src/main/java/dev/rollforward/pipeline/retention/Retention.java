package dev.rollforward.pipeline.retention;

import static java.util.Objects.requireNonNull;

import dev.rollforward.ledger.BuiltDay;
import dev.rollforward.ledger.Lease;
import dev.rollforward.merge.PartitionStatistics;
import dev.rollforward.model.Day;
import dev.rollforward.pipeline.Pipeline;
import dev.rollforward.pipeline.TableSettings;
import dev.rollforward.pipeline.state.TableState;
import dev.rollforward.pipeline.state.TableStateReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Drops the snapshots and logs that a table's retention no longer keeps. It can be stopped anywhere
 * and run again.
 */
public final class Retention {
  private Retention() {}

  /** What {@link #apply} would drop. This changes nothing. */
  public static RetentionPlan preview(Pipeline pipeline, TableSettings table) {
    return plan(pipeline, table, TableStateReader.read(pipeline, table));
  }

  /** Returns what was dropped. */
  public static RetentionPlan apply(Pipeline pipeline, TableSettings table) {
    try (Lease lease = pipeline.lease(pipeline.verified(table).name(), "archive")) {
      return apply(pipeline, table, lease);
    }
  }

  /** For a run that already holds the table's lease. */
  public static RetentionPlan apply(Pipeline pipeline, TableSettings table, Lease lease) {
    TableState state = TableStateReader.readAndRecord(pipeline, table, lease);
    RetentionPlan plan = plan(pipeline, table, state);
    Runnable fence = pipeline.fence(lease);

    // Logs go first, because the snapshot that they are applied to is needed until they are gone.
    List<Day> logs = new ArrayList<>();
    for (Day day : plan.logs()) {
      fence.run();
      // The ledger is told first, so that a late change is never mistaken for the dropped records.
      PartitionStatistics statistics =
          state.log().statistics().getOrDefault(day, PartitionStatistics.NONE);
      pipeline.ledger().logPartitions().save(lease, Map.of(day, statistics.emptied()));
      if (!pipeline
          .warehouse()
          .drop(
              table.table().log().on(day),
              requireNonNull(state.log().partitions().get(day)),
              fence)) {
        return new RetentionPlan(
            List.of(), logs, "a change for %s has just arrived".formatted(day));
      }
      logs.add(day);
    }
    List<Day> snapshots = new ArrayList<>();
    for (Day day : plan.snapshots()) {
      fence.run();
      // The ledger is told first, so that a crash does not leave a day that looks missing.
      state
          .builtDay(day)
          .ifPresent(
              built -> pipeline.ledger().days().amend(table.name(), built, BuiltDay::dropped));
      if (pipeline
          .warehouse()
          .drop(
              table.table().result().on(day),
              requireNonNull(state.snapshots().results().get(day)),
              fence)) {
        snapshots.add(day);
      }
    }
    return new RetentionPlan(snapshots, logs, plan.logsHeldBy());
  }

  private static RetentionPlan plan(Pipeline pipeline, TableSettings table, TableState state) {
    Set<Day> awaitingAfterPublish =
        table.afterPublish() == null
            ? Set.of()
            : pipeline.ledger().notifications().awaitingAfterPublish(table.name());
    return RetentionPlan.of(state, table.retention(), awaitingAfterPublish, pipeline.today());
  }
}
