package dev.rollforward.ledger;

import static dev.rollforward.ledger.generated.Tables.RUNS;

import dev.rollforward.ledger.generated.tables.records.RunsRecord;
import java.time.Clock;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Record1;
import org.jooq.Select;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/** The newest runs of each table, and how they ended. */
public final class Runs {
  static final int KEPT_PER_TABLE = 1000;

  private final DSLContext sql;
  private final Clock clock;

  Runs(DSLContext sql, Clock clock) {
    this.sql = sql;
    this.clock = clock;
  }

  /** A run that is not finished is still going on, or was killed. */
  public record Run(
      String id, String command, Instant started, boolean finished, @Nullable String failure) {}

  /** Does work under a lease, and records its start and its end or failure. */
  public <T> T record(Lease lease, Supplier<T> work) {
    sql.executeInsert(
        new RunsRecord()
            .setRunId(lease.runId())
            .setTableName(lease.table())
            .setCommand(lease.command())
            .setStartedAt(clock.millis()));
    deleteOldRuns(lease.table());
    T result;
    try {
      result = work.get();
    } catch (CancellationException stopped) {
      // A run that was stopped has neither finished nor failed.
      throw stopped;
    } catch (RuntimeException e) {
      try {
        finish(lease, Objects.toString(e.getMessage(), e.toString()));
      } catch (RuntimeException alsoFailed) {
        e.addSuppressed(alsoFailed);
      }
      throw e;
    }
    finish(lease, null);
    return result;
  }

  public Optional<Run> last(String table) {
    return sql.selectFrom(RUNS)
        .where(RUNS.TABLE_NAME.eq(table))
        .orderBy(RUNS.ID.desc())
        .limit(1)
        .fetchOptional(
            row ->
                new Run(
                    row.getRunId(),
                    row.getCommand(),
                    Instant.ofEpochMilli(row.getStartedAt()),
                    row.getFinishedAt() != null,
                    row.getFailure()));
  }

  private void deleteOldRuns(String table) {
    Condition isOfTable = RUNS.TABLE_NAME.eq(table);
    Select<Record1<Long>> newestToDelete =
        DSL.select(RUNS.ID)
            .from(RUNS)
            .where(isOfTable)
            .orderBy(RUNS.ID.desc())
            .limit(1)
            .offset(KEPT_PER_TABLE);
    sql.deleteFrom(RUNS).where(isOfTable, RUNS.ID.le(newestToDelete)).execute();
  }

  private void finish(Lease lease, @Nullable String failure) {
    sql.update(RUNS)
        .set(RUNS.FINISHED_AT, clock.millis())
        .set(RUNS.FAILURE, failure)
        .where(RUNS.TABLE_NAME.eq(lease.table()), RUNS.RUN_ID.eq(lease.runId()))
        .execute();
  }
}
