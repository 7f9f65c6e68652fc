package dev.rollforward.pipeline.catchup;

import static java.util.Objects.requireNonNull;

import dev.rollforward.ledger.BuiltDay;
import dev.rollforward.ledger.Lease;
import dev.rollforward.merge.SnapshotDigest;
import dev.rollforward.model.Day;
import dev.rollforward.model.Table;
import dev.rollforward.pipeline.Pipeline;
import dev.rollforward.pipeline.state.TableState;
import java.util.Optional;

/**
 * The days after the last one that a run rebuilds. They stay fresh if that day gets the same rows
 * as it had.
 *
 * @param next the first of them
 * @param oldRows the rows from which it was built
 */
record LaterDays(BuiltDay next, SnapshotDigest oldRows) {
  /** Reads the day's rows before it is rebuilt. Empty if no later day could stay fresh. */
  static Optional<LaterDays> before(
      Pipeline pipeline, TableState state, Day day, boolean rebuiltEarlierDays) {
    BuiltDay next = state.snapshots().built().get(day.next());
    if (next == null
        || !next.inputs().predecessor().equals(state.snapshots().results().get(day))
        || state.snapshots().damageOf(day).isPresent()) {
      return Optional.empty();
    }
    // A day whose ids overlap starts from an older snapshot, which is not compared.
    boolean startsEarlier =
        rebuiltEarlierDays
            && state.snapshots().built().tailMap(day, false).keySet().stream()
                .anyMatch(later -> state.plan(later).start().day().isBefore(day));
    return startsEarlier
        ? Optional.empty()
        : Optional.of(new LaterDays(next, digestOf(pipeline, state, day)));
  }

  /** Returns whether the rebuilt day has the same rows. */
  boolean keepFreshIfUnchanged(Pipeline pipeline, TableState rebuilt, Lease lease) {
    Day day = next.day().previous();
    if (!digestOf(pipeline, rebuilt, day).equals(oldRows)) {
      return false;
    }
    pipeline
        .ledger()
        .days()
        .replacePredecessor(lease, next, requireNonNull(rebuilt.snapshots().results().get(day)));
    return true;
  }

  private static SnapshotDigest digestOf(Pipeline pipeline, TableState state, Day day) {
    Table table = state.rules().table();
    return SnapshotDigest.of(pipeline.warehouse(), table, table.result().on(day));
  }
}
