package dev.rollforward.pipeline.catchup;

import dev.rollforward.merge.MergePlan;
import dev.rollforward.merge.SnapshotDigest;
import dev.rollforward.merge.check.SourceRows;
import dev.rollforward.model.Check;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.model.Day;
import dev.rollforward.model.Table;
import dev.rollforward.pipeline.Pipeline;
import dev.rollforward.pipeline.state.TableState;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A failed comparison with a dump, which must outlast a rebuild of its day.
 *
 * @param oldRows null if the rows that were compared are gone
 */
record DumpResult(Check check, @Nullable SnapshotDigest oldRows) {
  /** Empty unless the day has such a failure, and is not replaced by a load. */
  static Optional<DumpResult> before(Pipeline pipeline, TableState state, Day day) {
    Table table = state.rules().table();
    boolean isReadable =
        state.snapshots().results().containsKey(day) && state.snapshots().damageOf(day).isEmpty();
    return Optional.ofNullable(state.snapshots().built().get(day))
        .filter(
            built ->
                !state.loadDays().contains(day)
                    || built.inputs().predecessor().equals(state.inputs(day).predecessor()))
        .flatMap(built -> built.check(SourceRows.NAME))
        .filter(check -> check.status() == CheckStatus.FAIL)
        .map(
            check ->
                new DumpResult(
                    check,
                    isReadable
                        ? SnapshotDigest.of(pipeline.warehouse(), table, table.result().on(day))
                        : null));
  }

  Check afterRebuild(Pipeline pipeline, MergePlan plan) {
    if (oldRows == null
        || oldRows.equals(
            SnapshotDigest.of(pipeline.warehouse(), plan.rules().table(), plan.target()))) {
      return check;
    }
    return new Check(
        SourceRows.NAME,
        CheckStatus.WARN,
        "the snapshot differed from a dump, and has changed since. Compare it again with reconcile"
            + " --against",
        List.of());
  }
}
