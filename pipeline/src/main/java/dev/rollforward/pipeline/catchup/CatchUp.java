package dev.rollforward.pipeline.catchup;

import dev.rollforward.ledger.BuiltDay;
import dev.rollforward.ledger.Lease;
import dev.rollforward.merge.DayMerge;
import dev.rollforward.merge.MergeRefusedException;
import dev.rollforward.merge.MergedDay;
import dev.rollforward.model.Check;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.model.Day;
import dev.rollforward.pipeline.Pipeline;
import dev.rollforward.pipeline.TableSettings;
import dev.rollforward.pipeline.reconcile.Recheck;
import dev.rollforward.pipeline.state.DueDay;
import dev.rollforward.pipeline.state.DueDays;
import dev.rollforward.pipeline.state.Snapshots;
import dev.rollforward.pipeline.state.TableState;
import dev.rollforward.pipeline.state.TableStateReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Builds a table's missing and stale days, in order, under its lease. A merge, a backfill, the
 * nightly run and recovery from a crash all come down to this.
 */
final class CatchUp {
  private final Pipeline pipeline;
  private final TableSettings table;
  private final Lease lease;
  private final CatchUpListener listener;
  private final AfterPublish afterPublish;

  CatchUp(Pipeline pipeline, TableSettings table, Lease lease, CatchUpListener listener) {
    this.pipeline = pipeline;
    this.table = table;
    this.lease = lease;
    this.listener = listener;
    this.afterPublish = new AfterPublish(pipeline, table, listener::printed);
  }

  /** Builds the days that are due, and records the run in the ledger. */
  TableState through(Day last) {
    return pipeline
        .ledger()
        .runs()
        .record(
            lease,
            () -> {
              TableState state = TableStateReader.readAndRecord(pipeline, table, lease);
              requireLoad(state, last);
              return build(state, last, null, pipeline.fence(lease));
            });
  }

  /**
   * After a failure, the days before the failed one are published and the others are as they were.
   *
   * @param rebuildFrom the first day to build even if it is up to date
   * @param fence runs just before each day is published
   * @return the table's state at the end
   */
  TableState build(TableState start, Day last, @Nullable Day rebuildFrom, Runnable fence) {
    EmptyStart.requireBeforeAllChanges(start);
    List<DueDay> due = DueDays.through(start, last, rebuildFrom);
    TableState state = start;
    Day resumeAt = state.loadDays().first();
    for (int i = 0; i < due.size(); i++) {
      Day day = due.get(i).day();
      if (day.isBefore(resumeAt)) {
        continue;
      }
      pipeline.caller().checkCancelled();
      listener.building(table.name(), day, i, due.size());
      try {
        state = publish(state, due.get(i), fence);
        afterPublish.runThrough(state, day);
      } catch (MergeRefusedException refusal) {
        Day nextLoad = state.loadDays().higher(day);
        if (nextLoad == null || nextLoad.isAfter(last)) {
          throw refusal;
        }
        listener.skipped(table.name(), day, refusal, nextLoad);
        resumeAt = nextLoad;
      }
    }
    state = recheck(state, last);
    afterPublish.runThrough(state, last);
    afterPublish.requireSuccess();
    if (!pipeline.caller().isService()
        && state.staleDays().isEmpty()
        && !state.newestDay().orElseThrow().isBefore(pipeline.today().previous())) {
      // An operator has done by hand what the service could not.
      pipeline.ledger().serviceState().clearJobStatus(table.name());
    }
    return state;
  }

  /** Fails unless there is a load on or before the day. */
  static void requireLoad(TableState state, Day day) {
    if (state.loadDays().floor(day) != null) {
      return;
    }
    String firstLoad =
        state.loadDays().isEmpty()
            ? ""
            : " (the first load is that of " + state.loadDays().first() + ")";
    Day firstNeeded =
        state.loggedDays().isEmpty()
            ? day
            : Collections.min(List.of(day, state.loggedDays().first()));
    throw new MergeRefusedException(
        "Cannot merge %s for %s: there is no snapshot or load before that day%s.\nNothing was written. Load one with: rollforward load %s FILE --ds %s"
            .formatted(state.name(), day, firstLoad, state.name(), firstNeeded.previous()));
  }

  private TableState publish(TableState state, DueDay due, Runnable fence) {
    Day day = due.day();
    if (state.log().lost().containsKey(day) && !state.loadDays().contains(day)) {
      throw new MergeRefusedException(
          "Cannot merge %s for %s: the log holds less of that day than it once did.\nNothing was written. Ingest those changes again, or load a dump of that day or a later one. If rows were taken out on purpose: rollforward backfill %s --from %s --accept-shorter-log"
              .formatted(table.name(), day, table.name(), day));
    }
    MergedDay merged =
        DayMerge.run(pipeline.warehouse(), DayPlans.of(pipeline, table, state, day), fence);
    BuiltDay built =
        new BuiltDay(
                day,
                merged.version(),
                state.inputs(day),
                merged.counts(),
                merged.checks(),
                "",
                false)
            .with(state.rejectsCheck(day));
    built =
        Recheck.inheritExpiredCounts(pipeline, table, state.snapshots().built().get(day), built);
    pipeline
        .ledger()
        .days()
        .save(
            lease,
            built,
            due.isStale() ? due.reason().toString() : "",
            table.afterPublish() != null);
    BuiltDay checked =
        Recheck.run(pipeline, table, state.withPublished(built), day, merged.loggedOperations());
    listener.built(table.name(), checked, due);
    return state.withPublished(checked);
  }

  private TableState recheck(TableState state, Day last) {
    NavigableMap<Day, BuiltDay> built = new TreeMap<>(state.snapshots().built());
    List<BuiltDay> changed = new ArrayList<>();
    for (BuiltDay before : state.snapshots().built().headMap(last, true).values()) {
      if (state.builtDay(before.day()).isPresent()) {
        BuiltDay after = Recheck.run(pipeline, table, state, before.day());
        built.put(after.day(), after);
        if (!statusesOf(after).equals(statusesOf(before))) {
          changed.add(after);
        }
      }
    }
    listener.rechecked(table.name(), changed);
    return new TableState(
        state.rules(),
        new Snapshots(state.snapshots().loads(), state.snapshots().results(), built),
        state.log(),
        state.rejects());
  }

  private static List<CheckStatus> statusesOf(BuiltDay day) {
    return day.checks().stream().map(Check::status).toList();
  }
}
