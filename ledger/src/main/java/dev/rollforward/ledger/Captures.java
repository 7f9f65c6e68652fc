package dev.rollforward.ledger;

import static dev.rollforward.ledger.Schema.IDENTITY;
import static dev.rollforward.ledger.Schema.required;
import static org.jooq.impl.DSL.name;
import static org.jooq.impl.DSL.table;
import static org.jooq.impl.SQLDataType.BIGINT;

import dev.rollforward.model.Fingerprint;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Table;
import org.jspecify.annotations.Nullable;

/** GoldenGate's statistics, as they were parsed. The captured text is never kept. */
public final class Captures {
  private static final Table<?> READINGS = table(name("stats_readings"));
  private static final Field<String> SUBJECT = required("subject", Schema.TEXT);
  private static final Field<String> READING = required("reading", Schema.TEXT);
  private static final Field<Long> KEPT_AT = required("kept_at", BIGINT);

  private static final Table<?> PROBLEMS = table(name("stats_problems"));
  private static final Field<String> ORIGIN = required("origin", Schema.TEXT);
  private static final Field<Long> CAPTURED_AT = required("captured_at", BIGINT);
  private static final Field<String> PROCESS = required("process", Schema.TEXT);
  private static final Field<String> PROBLEM = required("problem", Schema.TEXT);

  private static final Table<?> FILES = table(name("stats_files"));
  private static final Field<String> FILE_VERSION = required("file_version", Schema.TEXT);

  /** Under a day, so that tonight's capture does not clear last night's problem. */
  private static final Duration SAME_NIGHT = Duration.ofHours(12);

  /**
   * One table's counters at one moment.
   *
   * @param subject what it is looked up by
   * @param identity a later entry with the same subject and identity takes its place
   */
  public record Entry(String subject, String identity, String reading) {}

  /**
   * Something that could not be captured or read.
   *
   * @param process empty if it may concern any
   * @param subject empty if it may concern any
   */
  public record Problem(Instant capturedAt, String process, String subject, String text) {}

  private final DSLContext sql;
  private final Clock clock;

  Captures(DSLContext sql, Clock clock) {
    this.sql = sql;
    this.clock = clock;
  }

  static void createTable(DSLContext sql) {
    sql.createTable(READINGS)
        .columns(SUBJECT, IDENTITY, READING, KEPT_AT)
        .primaryKey(SUBJECT, IDENTITY)
        .execute();
    sql.createTable(PROBLEMS)
        .columns(IDENTITY, ORIGIN, CAPTURED_AT, PROCESS, SUBJECT, PROBLEM)
        .primaryKey(IDENTITY)
        .execute();
    sql.createTable(FILES).columns(ORIGIN, FILE_VERSION).primaryKey(ORIGIN).execute();
  }

  /**
   * Keeps a capture, whole or not at all, and may be repeated. It takes the place of the problems
   * that its origin had on the same night.
   *
   * @param fileVersion what {@link #fileVersions} gives from now on; null to read the origin again
   */
  public void keep(
      String origin,
      @Nullable String fileVersion,
      Instant capturedAt,
      List<Entry> entries,
      List<Problem> problems) {
    sql.transaction(
        transaction -> {
          DSLContext within = transaction.dsl();
          // First, since its row lock makes two writers of one origin take turns.
          within
              .insertInto(FILES, ORIGIN, FILE_VERSION)
              .values(origin, Objects.toString(fileVersion, ""))
              .onConflict(ORIGIN)
              .doUpdate()
              .setAllToExcluded()
              .execute();
          // In one order, so that two writers never wait for each other's rows.
          entries.stream()
              .sorted(Comparator.comparing(Entry::subject).thenComparing(Entry::identity))
              .forEach(entry -> insert(within, entry));
          within
              .deleteFrom(PROBLEMS)
              .where(
                  ORIGIN.eq(origin),
                  CAPTURED_AT.between(
                      capturedAt.minus(SAME_NIGHT).toEpochMilli(),
                      capturedAt.plus(SAME_NIGHT).toEpochMilli()))
              .execute();
          problems.forEach(problem -> insert(within, origin, problem));
        });
  }

  /** The version in which each origin was last read. */
  public Map<String, String> fileVersions() {
    return sql.select(ORIGIN, FILE_VERSION).from(FILES).fetchMap(ORIGIN, FILE_VERSION);
  }

  /** In no order. */
  public List<String> readings(String subject) {
    return sql.select(READING).from(READINGS).where(SUBJECT.eq(subject)).fetch(READING);
  }

  /** Those that concern the subject, or may. */
  public List<Problem> problems(String subject) {
    return sql.select(CAPTURED_AT, PROCESS, SUBJECT, PROBLEM)
        .from(PROBLEMS)
        .where(SUBJECT.in(subject, ""))
        .orderBy(CAPTURED_AT, IDENTITY)
        .fetch(
            row ->
                new Problem(
                    Instant.ofEpochMilli(row.value1()), row.value2(), row.value3(), row.value4()));
  }

  private void insert(DSLContext within, Entry entry) {
    within
        .insertInto(READINGS, SUBJECT, IDENTITY, READING, KEPT_AT)
        .values(entry.subject(), entry.identity(), entry.reading(), clock.millis())
        .onConflict(SUBJECT, IDENTITY)
        .doUpdate()
        .setAllToExcluded()
        .execute();
  }

  private static void insert(DSLContext within, String origin, Problem problem) {
    long capturedAt = problem.capturedAt().toEpochMilli();
    String identity =
        Fingerprint.of(List.of(origin, capturedAt, problem.subject(), problem.text()));
    within
        .insertInto(PROBLEMS, IDENTITY, ORIGIN, CAPTURED_AT, PROCESS, SUBJECT, PROBLEM)
        .values(identity, origin, capturedAt, problem.process(), problem.subject(), problem.text())
        .onConflictDoNothing()
        .execute();
  }
}
