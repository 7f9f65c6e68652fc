package dev.rollforward.pipeline.reconcile;

import dev.rollforward.ledger.BuiltDay;
import dev.rollforward.merge.check.Continuity;
import dev.rollforward.merge.check.RejectsCheck;
import dev.rollforward.merge.check.RowBalance;
import dev.rollforward.merge.check.SourceRows;
import dev.rollforward.model.Check;
import dev.rollforward.model.Counts;
import dev.rollforward.model.Day;
import dev.rollforward.model.Partition;
import dev.rollforward.model.RollforwardException;
import dev.rollforward.pipeline.FailedChecks;
import dev.rollforward.pipeline.Pipeline;
import dev.rollforward.pipeline.TableSettings;
import dev.rollforward.pipeline.state.TableState;
import dev.rollforward.pipeline.state.TableStateReader;
import dev.rollforward.reconcile.dump.DumpComparison;
import dev.rollforward.reconcile.stats.SourceCounts;
import dev.rollforward.warehouse.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Brings all the checks of one day up to date, and returns them. */
public final class ReconcileDay {
  public record CheckedDay(Counts counts, List<Check> checks) {}

  private ReconcileDay() {}

  public static CheckedDay run(
      Pipeline pipeline, TableSettings table, Day day, @Nullable DumpComparison dump) {
    TableState state = TableStateReader.read(pipeline, table);
    boolean isBuilt = state.builtDay(day).isPresent();
    Optional<Partition> rows = state.rowsOf(day);
    if (rows.isEmpty() && (!isBuilt || dump != null)) {
      throw new RollforwardException(
          "Cannot reconcile %s for %s: that day has no snapshot or load.\n%s"
              .formatted(table.name(), day, state.remedyForMissing(day)));
    }
    Optional<Check> compared =
        Optional.ofNullable(dump)
            .map(
                given ->
                    given.compareWith(pipeline.warehouse(), table.table(), rows.orElseThrow()));

    List<Check> checks = new ArrayList<>();
    state
        .whyStale(day)
        .ifPresent(
            reason -> checks.add(FailedChecks.merge("the snapshot is stale, since " + reason)));
    Counts counts;
    if (isBuilt) {
      BuiltDay built = Recheck.run(pipeline, table, state, day);
      checks.addAll(
          compared
              .map(check -> Recheck.store(pipeline, table, built, check))
              .orElse(built)
              .checks());
      counts = built.counts();
      if (pipeline.sourceCounts().isExpired(table.source(), day)) {
        pipeline
            .caller()
            .note(
                "%s: %s is over a year old, so it is not compared with any statistics again."
                    .formatted(table.name(), day));
      }
    } else {
      String reason =
          state.loadDays().contains(day)
              ? Check.DAY_IS_A_LOAD
              : "the ledger has no record of the day";
      Stream.of(RowBalance.NAME, Continuity.NAME, RejectsCheck.NAME, SourceCounts.NAME)
          .forEach(name -> checks.add(Check.notChecked(name, reason)));
      compared.ifPresent(checks::add);
      try (Session session = pipeline.warehouse().openSession()) {
        long rowCount =
            RowBalance.countRows(
                session, pipeline.warehouse().dialect(), table.table(), rows.orElseThrow());
        counts = new Counts(0, 0, 0, 0, 0, rowCount, rowCount);
      }
    }
    if (checks.stream().noneMatch(check -> check.name().equals(SourceRows.NAME))) {
      checks.add(Check.notChecked(SourceRows.NAME, "no dump was given with --against"));
    }
    return new CheckedDay(counts, checks);
  }
}
