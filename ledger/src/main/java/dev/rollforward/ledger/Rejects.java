package dev.rollforward.ledger;

import static dev.rollforward.ledger.generated.Tables.REJECTS;

import dev.rollforward.ingest.changelog.RecordFormat;
import dev.rollforward.ingest.changelog.Reject;
import dev.rollforward.ingest.text.LosslessText;
import dev.rollforward.ledger.generated.tables.records.RejectsRecord;
import dev.rollforward.model.CommitTime;
import dev.rollforward.model.Fingerprint;
import java.nio.charset.Charset;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jooq.BatchBindStep;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * The records that could not be stored. A dismissed one is kept, and a successful retry removes
 * one.
 */
public final class Rejects {
  private final DSLContext sql;
  private final Clock clock;

  /** An open reject. Its commit time is null if that could not be read. */
  public record Open(
      long number, @Nullable CommitTime committed, Instant rejectedAt, String reason) {}

  Rejects(DSLContext sql, Clock clock) {
    this.sql = sql;
    this.clock = clock;
  }

  /** Adds rejects. One that comes again from the same place is reopened, under its old number. */
  void keep(List<Reject> rejects) {
    sql.transaction(transaction -> insert(transaction.dsl(), rejects));
  }

  /** The numbers of the open, or the dismissed, rejects of one table or of all. */
  public List<Long> numbers(boolean dismissed, @Nullable String table) {
    return sql.select(REJECTS.ID)
        .from(REJECTS)
        .where(dismissed ? REJECTS.DISMISSED_AT.isNotNull() : REJECTS.DISMISSED_AT.isNull())
        .and(table == null ? DSL.noCondition() : REJECTS.TABLE_NAME.eq(table))
        .orderBy(REJECTS.ID)
        .fetch(REJECTS.ID);
  }

  public Optional<Reject> find(long number) {
    return sql.fetchOptional(REJECTS, REJECTS.ID.eq(number)).map(Rejects::toReject);
  }

  public void dismiss(List<Long> numbers) {
    sql.transaction(
        transaction -> {
          for (long number : numbers) {
            transaction
                .dsl()
                .update(REJECTS)
                .set(REJECTS.DISMISSED_AT, clock.millis())
                .where(REJECTS.ID.eq(number))
                .execute();
          }
        });
  }

  /** Replaces each numbered reject with what its retry rejected, which is nothing on success. */
  public void replaceAfterRetry(Map<Long, List<Reject>> rejectedAgain) {
    sql.transaction(
        transaction ->
            rejectedAgain.forEach(
                (number, rejects) -> replace(transaction.dsl(), number, rejects)));
  }

  /** The open rejects that belong, or may belong, to one table. */
  public List<Open> openFor(String table) {
    return openFor(table, List.of());
  }

  /** Leaves out those that are about to be {@linkplain #withdraw withdrawn}. */
  public List<Open> openFor(String table, List<Reject> withdrawn) {
    return sql.select(REJECTS.READTIME, REJECTS.REJECTED_AT, REJECTS.REASON, REJECTS.ID)
        .from(REJECTS)
        .where(REJECTS.DISMISSED_AT.isNull())
        .and(REJECTS.TABLE_NAME.eq(table).or(REJECTS.TABLE_NAME.isNull()))
        .and(
            REJECTS.FINGERPRINT.notIn(
                withdrawn.stream().map(reject -> fingerprint(toRow(reject))).toList()))
        .orderBy(REJECTS.ID)
        .fetch(
            row ->
                new Open(
                    row.value4(),
                    commitTime(row.value1()),
                    Instant.ofEpochMilli(row.value2()),
                    row.value3()));
  }

  /**
   * Whether keeping a {@link Reject#ofRowsElsewhere} would add an open reject. It writes nothing.
   */
  public boolean wouldOpen(Reject reject) {
    return !sql.fetchExists(
        REJECTS,
        REJECTS.FINGERPRINT.eq(fingerprint(toRow(reject))),
        REJECTS.DISMISSED_AT.isNull().or(REJECTS.ARRIVAL.ge(reject.arrival())));
  }

  /** Removes a {@link Reject#ofRowsElsewhere} whose rows are no problem any more. */
  public void withdraw(Reject reject) {
    sql.deleteFrom(REJECTS).where(REJECTS.FINGERPRINT.eq(fingerprint(toRow(reject)))).execute();
  }

  private void replace(DSLContext within, long number, List<Reject> rejects) {
    if (rejects.isEmpty()) {
      within.deleteFrom(REJECTS).where(REJECTS.ID.eq(number)).execute();
    } else {
      within.update(REJECTS).set(toRow(rejects.get(0))).where(REJECTS.ID.eq(number)).execute();
      insert(within, rejects.subList(1, rejects.size()));
    }
  }

  /**
   * Uses one prepared statement, because rendering one for each reject takes longer than running
   * it.
   */
  private void insert(DSLContext within, List<Reject> rejects) {
    if (rejects.isEmpty()) {
      return;
    }
    Field<?>[] columns =
        REJECTS.fieldStream().filter(field -> !field.equals(REJECTS.ID)).toArray(Field<?>[]::new);
    Field<Long> arrival = DSL.excluded(REJECTS.ARRIVAL);
    // For rows that stay elsewhere, the arrival is their count. Only a higher count reopens them.
    Condition isCount = REJECTS.LINE.eq(DSL.inline(Reject.NO_LINE));
    BatchBindStep batch =
        within.batch(
            within
                .insertInto(REJECTS, columns)
                .values(new Object[columns.length])
                .onConflict(REJECTS.FINGERPRINT)
                .doUpdate()
                .set(REJECTS.REASON, DSL.excluded(REJECTS.REASON))
                .set(REJECTS.REJECTED_AT, DSL.excluded(REJECTS.REJECTED_AT))
                .set(REJECTS.DISMISSED_AT, DSL.excluded(REJECTS.DISMISSED_AT))
                .set(REJECTS.ARRIVAL, DSL.when(isCount, arrival).otherwise(REJECTS.ARRIVAL))
                .where(isCount.not().or(REJECTS.ARRIVAL.lt(arrival))));
    for (Reject reject : rejects) {
      RejectsRecord row = toRow(reject);
      row.setFingerprint(fingerprint(row)).setRejectedAt(clock.millis());
      batch = batch.bind(Stream.of(columns).map(row::get).toArray());
    }
    batch.execute();
  }

  /** Takes the bytes from the row, so that a huge record is not encoded twice. */
  private static String fingerprint(RejectsRecord row) {
    String table = Objects.toString(row.getTableName(), "");
    return Fingerprint.of(List.of(row.getFile(), row.getLine(), table, row.getRecord()));
  }

  private static RejectsRecord toRow(Reject reject) {
    RecordFormat.Csv csv = reject.format().csv();
    return new RejectsRecord()
        .setFile(reject.file())
        .setLine(reject.line())
        .setEncoding(reject.format().encoding().name())
        .setCsvHeader(csv == null ? null : csv.header())
        .setCsvSeparator(csv == null ? null : String.valueOf(csv.separator()))
        .setCsvNull(csv == null ? null : csv.nullMarker())
        .setTopic(reject.format().topic())
        .setRecord(reject.bytes())
        .setArrival(reject.arrival())
        .setTableName(reject.table())
        .setReadtime(Objects.toString(reject.committed(), null))
        .setReason(reject.reason());
  }

  private static Reject toReject(RejectsRecord row) {
    Charset encoding = Charset.forName(row.getEncoding());
    RecordFormat.Csv csv =
        row.getCsvHeader() == null
            ? null
            : new RecordFormat.Csv(
                row.getCsvHeader(), row.getCsvSeparator().charAt(0), row.getCsvNull());
    return new Reject(
        row.getFile(),
        row.getLine(),
        new RecordFormat(encoding, csv, row.getTopic()),
        LosslessText.decode(row.getRecord(), encoding),
        row.getArrival(),
        row.getTableName(),
        commitTime(row.getReadtime()),
        row.getReason());
  }

  private static @Nullable CommitTime commitTime(@Nullable String stored) {
    return stored == null ? null : CommitTime.parse(stored);
  }
}
