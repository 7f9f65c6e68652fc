package dev.rollforward.ledger;

import static dev.rollforward.ledger.generated.Tables.ACKNOWLEDGEMENTS;

import dev.rollforward.ledger.generated.tables.records.AcknowledgementsRecord;
import dev.rollforward.model.Check;
import dev.rollforward.model.Day;
import dev.rollforward.model.Fingerprint;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jooq.DSLContext;

/** The failures that operators have closed by hand. They outlast a rebuild of their day. */
public final class Acknowledgements {
  private final DSLContext sql;

  /** Who closed a failure, when, and why. */
  public record Acknowledgement(String by, Instant at, String reason) {}

  /** One failed check of one day. A check that finds something else is another failure. */
  public record Failure(Day day, String fingerprint) {
    /** {@code evidence} tells apart two failures that have the same text. */
    public static Failure of(Day day, Check check, long evidence) {
      return new Failure(day, Fingerprint.of(List.of(LedgerJson.write(List.of(check)), evidence)));
    }
  }

  Acknowledgements(DSLContext sql) {
    this.sql = sql;
  }

  public Map<Failure, Acknowledgement> of(String table) {
    return sql.fetch(ACKNOWLEDGEMENTS, ACKNOWLEDGEMENTS.TABLE_NAME.eq(table))
        .intoMap(
            row -> new Failure(Day.parse(row.getDs()), row.getFailure()),
            row ->
                new Acknowledgement(
                    row.getAcknowledgedBy(),
                    Instant.ofEpochMilli(row.getAcknowledgedAt()),
                    row.getReason()));
  }

  /** A failure that is closed already keeps its first acknowledgement. */
  public void save(Lease lease, Collection<Failure> failures, Acknowledgement given) {
    sql.transaction(
        transaction -> {
          lease.confirm(transaction.dsl());
          for (Failure failure : failures) {
            transaction
                .dsl()
                .insertInto(ACKNOWLEDGEMENTS)
                .set(
                    new AcknowledgementsRecord(
                        lease.table(),
                        failure.day().toString(),
                        failure.fingerprint(),
                        given.by(),
                        given.at().toEpochMilli(),
                        given.reason()))
                .onConflictDoNothing()
                .execute();
          }
        });
  }
}
