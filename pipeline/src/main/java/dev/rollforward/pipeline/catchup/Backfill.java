package dev.rollforward.pipeline.catchup;

import dev.rollforward.ledger.Lease;
import dev.rollforward.merge.MergeCost;
import dev.rollforward.model.Day;
import dev.rollforward.model.RollforwardException;
import dev.rollforward.pipeline.Pipeline;
import dev.rollforward.pipeline.TableSettings;
import dev.rollforward.pipeline.state.DueDay;
import dev.rollforward.pipeline.state.DueDays;
import dev.rollforward.pipeline.state.TableState;
import dev.rollforward.pipeline.state.TableStateReader;
import dev.rollforward.warehouse.Cost;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;

/** Rebuilds a table from one day through another, even where it is up to date. */
public record Backfill(TableSettings table, Day from, Day through) {
  /** A day that would be built. The cost is empty where queries are free. */
  public record PlannedDay(DueDay due, Optional<Cost> cost) {}

  /**
   * Ends at the newest snapshot. If that is before the first day, it ends at the last past day with
   * changes.
   */
  public static Backfill toNewestDay(Pipeline pipeline, TableSettings table, Day from) {
    Day through =
        pipeline
            .newestDay(pipeline.verified(table))
            .filter(newest -> !newest.isBefore(from))
            .or(
                () ->
                    Optional.ofNullable(
                            TableStateReader.read(pipeline, table)
                                .loggedDays()
                                .lower(pipeline.today()))
                        .filter(from::isBefore))
            .orElse(from);
    return new Backfill(table, from, through);
  }

  /** The days that {@link #run} would build. This changes nothing. */
  public List<PlannedDay> preview(Pipeline pipeline) {
    TableState state = TableStateReader.read(pipeline, table);
    requireRebuildable(state);
    MergeCost estimator = new MergeCost(pipeline.warehouse());
    return DueDays.through(state, through, from).stream()
        .map(
            due ->
                new PlannedDay(
                    due,
                    estimator.of(
                        state.plan(due.day()), state.newestRowsUpTo(due.day().previous()))))
        .toList();
  }

  /**
   * Builds the days, and returns the table's state at the end.
   *
   * @param acceptShorterLog whether to build from a log that has lost records. The loss is accepted
   *     only when the first day is about to be published, so a backfill that is refused changes
   *     nothing.
   */
  public TableState run(Pipeline pipeline, boolean acceptShorterLog, CatchUpListener listener) {
    try (Lease lease = pipeline.lease(pipeline.verified(table).name(), "backfill")) {
      return pipeline
          .ledger()
          .runs()
          .record(
              lease,
              () -> {
                TableState recorded = TableStateReader.readAndRecord(pipeline, table, lease);
                TableStateReader.Reading reading =
                    acceptShorterLog
                        ? TableStateReader.readAcceptingLosses(pipeline, table, from)
                        : new TableStateReader.Reading(recorded, Map.of(), List.of());
                requireRebuildable(reading.state());
                AtomicBoolean isRecorded = new AtomicBoolean();
                return new CatchUp(pipeline, table, lease, listener)
                    .build(
                        reading.state(),
                        through,
                        from,
                        () -> {
                          pipeline.fence(lease).run();
                          if (!isRecorded.getAndSet(true)) {
                            reading.record(pipeline.ledger(), lease);
                          }
                        });
              });
    }
  }

  private void requireRebuildable(TableState state) {
    CatchUp.requireLoad(state, from);
    if (state.isFrozen(from)) {
      throw new RollforwardException(
          "Cannot backfill %s from %s: log that it needs was dropped or has expired.\nNothing was written. The earliest day that can be rebuilt is %s. If rows were taken from the log on purpose, add --accept-shorter-log."
              .formatted(table.name(), from, state.frozenThrough().orElseThrow().next()));
    }
  }
}
