package dev.rollforward.ledger;

import static dev.rollforward.ledger.Schema.COMMAND;
import static dev.rollforward.ledger.Schema.FAILURE;
import static dev.rollforward.ledger.Schema.FINISHED_AT;
import static dev.rollforward.ledger.Schema.ID;
import static dev.rollforward.ledger.Schema.RUNS;
import static dev.rollforward.ledger.Schema.RUN_ID;
import static dev.rollforward.ledger.Schema.STARTED_AT;
import static dev.rollforward.ledger.Schema.TABLE_NAME;

import java.time.Clock;
import java.time.Instant;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;

/** Every run that held a table, and how it ended. */
public final class Runs {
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
    sql.insertInto(RUNS)
        .set(RUN_ID, lease.runId())
        .set(TABLE_NAME, lease.table())
        .set(COMMAND, lease.command())
        .set(STARTED_AT, clock.millis())
        .execute();
    T result;
    try {
      result = work.get();
    } catch (CancellationException stopped) {
      // Neither done nor failed.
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
    return sql.select(RUN_ID, COMMAND, STARTED_AT, FINISHED_AT, FAILURE)
        .from(RUNS)
        .where(TABLE_NAME.eq(table))
        .orderBy(ID.desc())
        .limit(1)
        .fetchOptional(
            row ->
                new Run(
                    row.get(RUN_ID),
                    row.get(COMMAND),
                    Instant.ofEpochMilli(row.get(STARTED_AT)),
                    row.get(FINISHED_AT) != null,
                    row.get(FAILURE)));
  }

  private void finish(Lease lease, @Nullable String failure) {
    sql.update(RUNS)
        .set(FINISHED_AT, clock.millis())
        .set(FAILURE, failure)
        .where(TABLE_NAME.eq(lease.table()), RUN_ID.eq(lease.runId()))
        .execute();
  }
}
