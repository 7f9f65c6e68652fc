package dev.rollforward.ledger;

import static dev.rollforward.ledger.Schema.DS;
import static dev.rollforward.ledger.Schema.TEXT;
import static dev.rollforward.ledger.Schema.required;

import dev.rollforward.model.Day;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** What the services on one ledger tell each other and {@code status}. */
public final class ServiceState {
  private static final Table<?> STANDINGS = DSL.table(DSL.name("standings"));
  private static final Field<String> SUBJECT = required("subject", TEXT);
  private static final Field<String> STATE = required("state", TEXT);
  private static final Field<String> DUE = required("due_ds", TEXT);
  private static final Field<String> MESSAGE = required("message", TEXT);

  private static final Table<?> NOTES = DSL.table(DSL.name("service_notes"));
  private static final Field<String> NOTE = required("note", TEXT);

  private static final Table<?> SKIPPED = DSL.table(DSL.name("skipped_tables"));

  private final DSLContext sql;

  /** The names are stored. */
  public enum Note {
    /** The newest day for which the statistics command has run. */
    CAPTURED_DAY,
    /** The newest day whose nightly report was made. */
    REPORTED_DAY,
    REPORTED_AT,
    /** Stands for the troubles that the last report told. */
    REPORTED_TROUBLES
  }

  ServiceState(DSLContext sql) {
    this.sql = sql;
  }

  static void createTables(DSLContext sql) {
    sql.createTable(STANDINGS)
        .columns(SUBJECT, STATE, DUE, DS, MESSAGE)
        .primaryKey(SUBJECT)
        .execute();
    sql.createTable(SKIPPED).columns(SUBJECT, Schema.AMOUNT).primaryKey(SUBJECT).execute();
    sql.createTable(NOTES).columns(SUBJECT, NOTE).primaryKey(SUBJECT).execute();
  }

  /** By the name of the table or source. */
  public Map<String, JobStatus> jobStatuses() {
    return sql.select(SUBJECT, STATE, DUE, DS, MESSAGE)
        .from(STANDINGS)
        .fetchMap(
            SUBJECT,
            row ->
                new JobStatus(
                    JobStatus.State.valueOf(row.get(STATE)),
                    Day.parse(row.get(DUE)),
                    Day.parse(row.get(DS)),
                    row.get(MESSAGE)));
  }

  public void post(String subject, JobStatus standing) {
    sql.insertInto(STANDINGS, SUBJECT, STATE, DUE, DS, MESSAGE)
        .values(
            subject,
            standing.state().name(),
            standing.due().toString(),
            standing.day().toString(),
            standing.message())
        .onConflict(SUBJECT)
        .doUpdate()
        .setAllToExcluded()
        .execute();
  }

  /** For work that has since succeeded, perhaps by hand. */
  public void clear(String subject) {
    sql.deleteFrom(STANDINGS)
        .where(SUBJECT.eq(subject), STATE.ne(JobStatus.State.DONE.name()))
        .execute();
  }

  /**
   * The records of tables that have no settings, by the source's name, that no report has told yet.
   */
  public SortedMap<String, Long> skipped() {
    return new TreeMap<>(
        sql.select(SUBJECT, Schema.AMOUNT)
            .from(SKIPPED)
            .where(Schema.AMOUNT.gt(0L))
            .fetchMap(SUBJECT, Schema.AMOUNT));
  }

  /** A report takes away what it has told. */
  public void countSkipped(String sourceTable, long records) {
    sql.insertInto(SKIPPED, SUBJECT, Schema.AMOUNT)
        .values(sourceTable, 0L)
        .onConflictDoNothing()
        .execute();
    sql.update(SKIPPED)
        .set(Schema.AMOUNT, Schema.AMOUNT.plus(records))
        .where(SUBJECT.eq(sourceTable))
        .execute();
  }

  public Optional<String> read(Note note) {
    return sql.select(NOTE).from(NOTES).where(SUBJECT.eq(note.name())).fetchOptional(NOTE);
  }

  public void write(Note note, String text) {
    sql.insertInto(NOTES, SUBJECT, NOTE)
        .values(note.name(), text)
        .onConflict(SUBJECT)
        .doUpdate()
        .setAllToExcluded()
        .execute();
  }
}
