package dev.rollforward.ledger;

import static dev.rollforward.ledger.Schema.ARRIVAL;
import static dev.rollforward.ledger.Schema.COMMITTED;
import static dev.rollforward.ledger.Schema.CSV_HEADER;
import static dev.rollforward.ledger.Schema.CSV_NULL;
import static dev.rollforward.ledger.Schema.CSV_SEPARATOR;
import static dev.rollforward.ledger.Schema.DISMISSED_AT;
import static dev.rollforward.ledger.Schema.ENCODING;
import static dev.rollforward.ledger.Schema.FILE;
import static dev.rollforward.ledger.Schema.ID;
import static dev.rollforward.ledger.Schema.IDENTITY;
import static dev.rollforward.ledger.Schema.LINE;
import static dev.rollforward.ledger.Schema.REASON;
import static dev.rollforward.ledger.Schema.RECORD;
import static dev.rollforward.ledger.Schema.REJECTED_AT;
import static dev.rollforward.ledger.Schema.REJECTS;
import static dev.rollforward.ledger.Schema.REJECT_TABLE;
import static dev.rollforward.ledger.Schema.REJECT_TOPIC;

import dev.rollforward.ingest.changes.RecordFormat;
import dev.rollforward.ingest.changes.Reject;
import dev.rollforward.ingest.text.LosslessText;
import dev.rollforward.model.CommitTime;
import dev.rollforward.model.Fingerprint;
import java.nio.charset.Charset;
import java.time.Clock;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * The records that were set aside. A dismissed one is kept; only a successful retry removes one.
 */
public final class Rejects {
  private final DSLContext sql;
  private final Clock clock;

  /** An open reject. Its commit time is null if that could not be read. */
  public record Open(@Nullable CommitTime committed, Instant rejectedAt) {}

  Rejects(DSLContext sql, Clock clock) {
    this.sql = sql;
    this.clock = clock;
  }

  /** Adds rejects. One that comes again from the same place is open again, under its old number. */
  void keep(List<Reject> rejects) {
    sql.transaction(transaction -> rejects.forEach(reject -> insert(transaction.dsl(), reject)));
  }

  /** The numbers of the open, or the dismissed, rejects of one table or of all. */
  public List<Long> numbers(boolean dismissed, @Nullable String table) {
    Condition state = dismissed ? DISMISSED_AT.isNotNull() : DISMISSED_AT.isNull();
    return sql.select(ID)
        .from(REJECTS)
        .where(state, table == null ? DSL.noCondition() : REJECT_TABLE.eq(table))
        .orderBy(ID)
        .fetch(ID);
  }

  public Optional<Reject> find(long number) {
    return sql.select(
            FILE,
            LINE,
            ENCODING,
            CSV_HEADER,
            CSV_SEPARATOR,
            CSV_NULL,
            REJECT_TOPIC,
            RECORD,
            ARRIVAL,
            REJECT_TABLE,
            COMMITTED,
            REASON)
        .from(REJECTS)
        .where(ID.eq(number))
        .fetchOptional(Rejects::toReject);
  }

  public void dismiss(List<Long> numbers) {
    sql.transaction(
        transaction ->
            numbers.forEach(
                number ->
                    transaction
                        .dsl()
                        .update(REJECTS)
                        .set(DISMISSED_AT, clock.millis())
                        .where(ID.eq(number))
                        .execute()));
  }

  /** Puts what a retry left of each reject in its place: nothing, if the record went through. */
  public void replace(Map<Long, List<Reject>> outcomes) {
    sql.transaction(
        transaction ->
            outcomes.forEach(
                (number, left) -> {
                  DSLContext within = transaction.dsl();
                  if (left.isEmpty()) {
                    within.deleteFrom(REJECTS).where(ID.eq(number)).execute();
                  } else {
                    within
                        .update(REJECTS)
                        .set(columnsOf(left.get(0), left.get(0).bytes()))
                        .where(ID.eq(number))
                        .execute();
                    left.subList(1, left.size()).forEach(reject -> insert(within, reject));
                  }
                }));
  }

  /** The open rejects that are, or may be, one table's. */
  public List<Open> openFor(String table) {
    return sql.select(COMMITTED, REJECTED_AT)
        .from(REJECTS)
        .where(DISMISSED_AT.isNull(), REJECT_TABLE.eq(table).or(REJECT_TABLE.isNull()))
        .fetch(row -> new Open(commitTime(row), Instant.ofEpochMilli(row.get(REJECTED_AT))));
  }

  /** Whether keeping this reject of rows elsewhere would add an open reject. It writes nothing. */
  public boolean wouldOpen(Reject reject) {
    return !sql.fetchExists(
        REJECTS,
        IDENTITY.eq(identityOf(reject)),
        DISMISSED_AT.isNull().or(ARRIVAL.ge(reject.arrival())));
  }

  private static String identityOf(Reject reject) {
    return Fingerprint.of(
        List.of(
            reject.file(), reject.line(), Objects.toString(reject.table(), ""), reject.bytes()));
  }

  private void insert(DSLContext within, Reject reject) {
    byte[] record = reject.bytes();

    Field<Long> stored = DSL.field(DSL.name(REJECTS.getName(), ARRIVAL.getName()), Long.class);
    within
        .insertInto(REJECTS)
        .set(columnsOf(reject, record))
        .set(IDENTITY, identityOf(reject))
        .set(REJECTED_AT, clock.millis())
        .onConflict(IDENTITY)
        .doUpdate()
        .set(REASON, reject.reason())
        .set(REJECTED_AT, clock.millis())
        .setNull(DISMISSED_AT)
        .set(ARRIVAL, reject.holdsItsRecord() ? stored : DSL.val(reject.arrival()))
        .where(reject.holdsItsRecord() ? DSL.noCondition() : stored.lt(reject.arrival()))
        .execute();
  }

  private static Map<Field<?>, @Nullable Object> columnsOf(Reject reject, byte[] record) {
    RecordFormat.Csv csv = reject.format().csv();
    Map<Field<?>, @Nullable Object> columns = new LinkedHashMap<>();
    columns.put(FILE, reject.file());
    columns.put(LINE, reject.line());
    columns.put(ENCODING, reject.format().encoding().name());
    columns.put(CSV_HEADER, csv == null ? null : csv.header());
    columns.put(CSV_SEPARATOR, csv == null ? null : String.valueOf(csv.separator()));
    columns.put(CSV_NULL, csv == null ? null : csv.nullMarker());
    columns.put(REJECT_TOPIC, reject.format().topic());
    columns.put(RECORD, record);
    columns.put(ARRIVAL, reject.arrival());
    columns.put(REJECT_TABLE, reject.table());
    columns.put(COMMITTED, Objects.toString(reject.committed(), null));
    columns.put(REASON, reject.reason());
    return columns;
  }

  private static Reject toReject(Record row) {
    Charset encoding = Charset.forName(row.get(ENCODING));
    RecordFormat.Csv csv =
        row.get(CSV_HEADER) == null
            ? null
            : new RecordFormat.Csv(
                row.get(CSV_HEADER), row.get(CSV_SEPARATOR).charAt(0), row.get(CSV_NULL));
    return new Reject(
        row.get(FILE),
        row.get(LINE),
        new RecordFormat(encoding, csv, row.get(REJECT_TOPIC)),
        LosslessText.decode(row.get(RECORD), encoding),
        row.get(ARRIVAL),
        row.get(REJECT_TABLE),
        commitTime(row),
        row.get(REASON));
  }

  private static @Nullable CommitTime commitTime(Record row) {
    return row.get(COMMITTED) == null ? null : CommitTime.parse(row.get(COMMITTED));
  }
}
