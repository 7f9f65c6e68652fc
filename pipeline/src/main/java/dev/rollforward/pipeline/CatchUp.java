package dev.rollforward.pipeline;

import dev.rollforward.ledger.BuiltDay;
import dev.rollforward.ledger.Lease;
import dev.rollforward.ledger.Ledger;
import dev.rollforward.merge.DayMerge;
import dev.rollforward.merge.MergeRefusedException;
import dev.rollforward.model.Check;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.model.Day;
import dev.rollforward.model.RollforwardException;
import dev.rollforward.reconcile.stats.SourceCounts;
import dev.rollforward.warehouse.Warehouse;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Under a table's lease, finds its first missing or stale day, and works forward. A merge, a
 * backfill, the nightly run and the recovery from a crash are all this one operation.
 */
public final class CatchUp {
  private final Warehouse warehouse;
  private final Ledger ledger;
  private final SourceCounts sourceCounts;
  private final Listener listener;
  private final Runnable stop;

  /**
   * The last argument runs now and then, and ends the work by throwing a {@link
   * java.util.concurrent.CancellationException}.
   */
  public CatchUp(
      Warehouse warehouse,
      Ledger ledger,
      SourceCounts sourceCounts,
      Listener listener,
      Runnable stop) {
    this.stop = stop;
    this.warehouse = warehouse;
    this.ledger = ledger;
    this.sourceCounts = sourceCounts;
    this.listener = listener;
  }

  /** Hears of each day as it happens, since a later day may fail. */
  public interface Listener {
    void building(String table, Day day, int done, int total);

    void built(String table, BuiltDay day, DueDay.Reason reason);

    /** Days that were not rebuilt, but on which a check has another status than it had. */
    void rechecked(String table, List<BuiltDay> days);

    /** A day that cannot be merged, but that a later load lets the table move past. */
    void passedOver(String table, Day day, MergeRefusedException refusal, Day nextLoad);

    /** A line that the table's own command printed. */
    void note(String message);
  }

  /**
   * Brings a table up to a day. After a failure, the days before the failed one are published and
   * the others are as they were.
   *
   * @param rebuildFrom the first day to build even if it is up to date
   * @return the table as the run left it
   */
  public TableState run(TableSettings table, Lease lease, Day through, @Nullable Day rebuildFrom) {
    return ledger.runs().record(lease, () -> advance(table, lease, through, rebuildFrom));
  }

  /** Fails unless there is a load on or before the day. */
  public static void requireLoad(String table, TableState state, Day day) {
    if (state.loadDays().floor(day) != null) {
      return;
    }
    Day firstNeeded =
        state.loggedDays().isEmpty()
            ? day
            : Collections.min(List.of(day, state.loggedDays().first()));
    throw new MergeRefusedException(
        "Cannot merge %s for %s: there is no snapshot or load before that day%s.\nNothing was written. Load one with: rollforward load %s FILE --ds %s"
            .formatted(
                table,
                day,
                state.loadDays().isEmpty()
                    ? ""
                    : " (the first load is that of " + state.loadDays().first() + ")",
                table,
                firstNeeded.previous()));
  }

  /** Fails unless a load and the log are there to build the day again. */
  public static void requireRebuildable(String table, TableState state, Day day) {
    requireLoad(table, state, day);
    Optional<Day> settled = state.frozenThrough().filter(last -> !day.isAfter(last));
    if (settled.isPresent()) {
      throw new RollforwardException(
          "Cannot backfill %s from %s: log that it needs was dropped or has expired.\nNothing was written. The earliest day that can be rebuilt is %s. If rows were taken from the log on purpose, add --accept-shorter-log."
              .formatted(table, day, settled.get().next()));
    }
  }

  private TableState advance(
      TableSettings table, Lease lease, Day through, @Nullable Day rebuildFrom) {
    String name = table.name();
    warehouse.recover(name);
    TableState state = new TableState(warehouse, ledger, table.rules());
    if (rebuildFrom == null) {
      requireLoad(name, state, through);
    } else {
      requireRebuildable(name, state, rebuildFrom);
    }
    EmptyStart.requireFirst(ledger, name, state);
    Reconciler reconciler = new Reconciler(warehouse, ledger, sourceCounts, table, state);
    List<DueDay> due = state.due(through, rebuildFrom);
    AfterPublish command = new AfterPublish(table, ledger.notifications(), listener::note, stop);
    Day resumeAt = state.loadDays().first();
    for (int i = 0; i < due.size(); i++) {
      Day day = due.get(i).day();
      if (day.isBefore(resumeAt)) {
        continue;
      }
      stop.run();
      listener.building(name, day, i, due.size());
      try {
        requireWholeLog(name, state, day);
        BuiltDay built =
            state.published(
                day,
                DayMerge.run(
                    warehouse,
                    state.plan(day),
                    () -> {
                      stop.run();
                      lease.confirm();
                    }));
        ledger
            .days()
            .save(
                lease,
                built,
                due.get(i).isStale() ? due.get(i).reason().toString() : "",
                table.afterPublish() != null);
        listener.built(name, reconciler.refresh(built), due.get(i).reason());
        command.catchUp(state, day);
      } catch (MergeRefusedException refusal) {
        Day nextLoad = state.loadDays().higher(day);
        if (nextLoad == null || nextLoad.isAfter(through)) {
          throw refusal;
        }
        listener.passedOver(name, day, refusal, nextLoad);
        resumeAt = nextLoad;
      }
    }
    listener.rechecked(name, recheck(state, reconciler, through));
    command.catchUp(state, through);
    command.requireSuccess();
    return state;
  }

  private static void requireWholeLog(String table, TableState state, Day day) {
    if (state.log().isLost(day) && !state.loadDays().contains(day)) {
      throw new MergeRefusedException(
          "Cannot merge %s for %s: the log holds less of that day than it once did.\nNothing was written. Ingest those changes again, or load a dump of that day or a later one. If rows were taken out on purpose: rollforward backfill %s --from %s --accept-shorter-log"
              .formatted(table, day, table, day));
    }
  }

  private static List<BuiltDay> recheck(TableState state, Reconciler reconciler, Day through) {
    List<BuiltDay> changed = new ArrayList<>();
    for (BuiltDay before : List.copyOf(state.snapshots().built().headMap(through, true).values())) {
      if (state.builtDay(before.day()).isPresent()) {
        BuiltDay after = reconciler.refresh(before);
        if (!statusesOf(after).equals(statusesOf(before))) {
          changed.add(after);
        }
      }
    }
    return changed;
  }

  private static List<CheckStatus> statusesOf(BuiltDay day) {
    return day.checks().stream().map(Check::status).toList();
  }
}
