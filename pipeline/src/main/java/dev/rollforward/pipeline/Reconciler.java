package dev.rollforward.pipeline;

import static java.util.Objects.requireNonNull;

import dev.rollforward.ledger.BuiltDay;
import dev.rollforward.ledger.Ledger;
import dev.rollforward.merge.LoggedOperations;
import dev.rollforward.model.Check;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.reconcile.stats.SourceCounts;
import dev.rollforward.warehouse.Warehouse;
import java.util.function.UnaryOperator;

/** Runs the checks whose evidence can change after a day is built, and keeps their results. */
public final class Reconciler {
  private final Warehouse warehouse;
  private final Ledger ledger;
  private final SourceCounts sourceCounts;
  private final TableSettings table;
  private final TableState state;

  public Reconciler(
      Warehouse warehouse,
      Ledger ledger,
      SourceCounts sourceCounts,
      TableSettings table,
      TableState state) {
    this.warehouse = warehouse;
    this.ledger = ledger;
    this.sourceCounts = sourceCounts;
    this.table = table;
    this.state = state;
  }

  /**
   * Brings a day's rejects and source-counts checks up to date. It reads the log only if it must.
   */
  public BuiltDay refresh(BuiltDay day) {
    BuiltDay rechecked = keep(day, state.rejectsCheck(day.day()));
    boolean logIsGone =
        state.frozenThrough().filter(settled -> !day.day().isAfter(settled)).isPresent();
    if (logIsGone || rechecked.statistics().equals(evidenceFor(rechecked))) {
      return rechecked;
    }
    Check counts =
        state.loadDays().contains(day.day())
            ? Check.notChecked(SourceCounts.NAME, Check.DAY_IS_A_LOAD)
            : sourceCounts.check(
                table.source(),
                day.day(),
                new LoggedOperations(warehouse, table.rules(), state.logIndex()));
    String evidence = evidenceFor(rechecked.with(counts));
    return amend(rechecked, stored -> stored.with(counts).comparedWith(evidence));
  }

  /** Keeps a check's result with its day, until the day is built or checked again. */
  public BuiltDay keep(BuiltDay day, Check check) {
    BuiltDay recorded = requireNonNull(state.snapshots().built().get(day.day()));
    return recorded.checks().contains(check) ? recorded : amend(day, stored -> stored.with(check));
  }

  /** A window can reach into other days, so a failure is looked at again when the log has grown. */
  private String evidenceFor(BuiltDay day) {
    boolean failed =
        day.checks().stream()
            .anyMatch(
                check ->
                    check.name().equals(SourceCounts.NAME) && check.status() == CheckStatus.FAIL);
    return sourceCounts.fingerprint(table.source(), day.day())
        + (failed ? "+" + state.logIndex().records(day.day().next()) : "");
  }

  private BuiltDay amend(BuiltDay day, UnaryOperator<BuiltDay> change) {
    return state.record(ledger.days().amend(table.name(), day, change));
  }
}
