package dev.rollforward.ledger;

import static dev.rollforward.ledger.generated.Tables.COUNTERS;
import static dev.rollforward.ledger.generated.Tables.STATS_FILES;
import static dev.rollforward.ledger.generated.Tables.STATS_PROBLEMS;
import static dev.rollforward.ledger.generated.Tables.STATS_READINGS;

import dev.rollforward.ledger.generated.tables.records.CountersRecord;
import dev.rollforward.ledger.generated.tables.records.StatsFilesRecord;
import dev.rollforward.ledger.generated.tables.records.StatsProblemsRecord;
import dev.rollforward.ledger.generated.tables.records.StatsReadingsRecord;
import dev.rollforward.model.Fingerprint;
import java.time.Clock;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jooq.DSLContext;
import org.jooq.Record1;
import org.jooq.impl.DSL;
import org.jspecify.annotations.Nullable;

/**
 * GoldenGate's statistics, as they were parsed. The captured text is never stored. A subject is the
 * last part of a table's name, and an origin is the file or command that a capture came from.
 */
public final class Captures {
  private static final String EXPIRED_BEFORE = "statistics_expired_before";

  /**
   * One table's counters at one moment.
   *
   * @param identity a later entry with the same subject and identity replaces this one
   */
  public record Entry(String subject, String identity, String reading) {}

  /**
   * Something that could not be captured or read.
   *
   * @param process empty if the problem may concern any process
   * @param subject empty if the problem may concern any table
   */
  public record Problem(Instant capturedAt, String process, String subject, String text) {}

  private final DSLContext sql;
  private final Clock clock;

  Captures(DSLContext sql, Clock clock) {
    this.sql = sql;
    this.clock = clock;
  }

  /**
   * Saves a capture, whole or not at all. It is safe to repeat.
   *
   * @param fileVersion what {@link #fileVersions} gives from now on; null to read the origin again
   * @param clearFrom the origin's problems from this time through {@code clearThrough} are deleted
   */
  public void save(
      String origin,
      @Nullable String fileVersion,
      List<Entry> entries,
      List<Problem> problems,
      Instant clearFrom,
      Instant clearThrough) {
    long now = clock.millis();
    sql.transaction(
        transaction -> {
          DSLContext within = transaction.dsl();
          // This row comes first, because its lock makes two writers of one origin take turns.
          Upsert.execute(
              within, new StatsFilesRecord(origin, Objects.toString(fileVersion, ""), now));
          // All writers lock the rows in the same order, so they cannot deadlock.
          entries.stream()
              .sorted(Comparator.comparing(Entry::subject).thenComparing(Entry::identity))
              .map(
                  entry ->
                      new StatsReadingsRecord(
                          entry.subject(), entry.identity(), entry.reading(), now))
              .forEach(row -> Upsert.execute(within, row));
          within
              .deleteFrom(STATS_PROBLEMS)
              .where(
                  STATS_PROBLEMS.ORIGIN.eq(origin),
                  STATS_PROBLEMS.CAPTURED_AT.between(
                      clearFrom.toEpochMilli(), clearThrough.toEpochMilli()))
              .execute();
          for (Problem problem : problems) {
            within
                .insertInto(STATS_PROBLEMS)
                .set(toRow(origin, problem).setKeptAt(now))
                .onConflictDoNothing()
                .execute();
          }
        });
  }

  /** The version in which each origin was last read. */
  public Map<String, String> fileVersions() {
    return sql.fetch(STATS_FILES).intoMap(STATS_FILES.ORIGIN, STATS_FILES.FILE_VERSION);
  }

  public List<String> subjects() {
    return sql.selectDistinct(STATS_READINGS.SUBJECT)
        .from(STATS_READINGS)
        .fetch(STATS_READINGS.SUBJECT);
  }

  /** The readings come in no particular order. */
  public List<String> readings(String subject) {
    return sql.fetch(STATS_READINGS, STATS_READINGS.SUBJECT.eq(subject))
        .getValues(STATS_READINGS.READING);
  }

  /** The problems that concern the subject, or may concern it. */
  public List<Problem> problems(String subject) {
    return sql.selectFrom(STATS_PROBLEMS)
        .where(STATS_PROBLEMS.SUBJECT.in(subject, ""))
        .orderBy(STATS_PROBLEMS.CAPTURED_AT, STATS_PROBLEMS.FINGERPRINT)
        .fetch(
            row ->
                new Problem(
                    Instant.ofEpochMilli(row.getCapturedAt()),
                    row.getProcess(),
                    row.getSubject(),
                    row.getProblem()));
  }

  /** The last time before the limit at which a reading or problem that still exists was saved. */
  public Optional<Instant> lastSavedBefore(Instant limit) {
    return Stream.of(STATS_READINGS.KEPT_AT, STATS_PROBLEMS.KEPT_AT)
        .flatMap(
            keptAt ->
                sql
                    .select(DSL.max(keptAt))
                    .from(keptAt.getTable())
                    .where(keptAt.lt(limit.toEpochMilli()))
                    .fetchOptional(Record1::value1)
                    .stream())
        .max(Comparator.naturalOrder())
        .map(Instant::ofEpochMilli);
  }

  /**
   * Days that start before this time may have lost statistics. It is the earliest time if none has.
   */
  public Instant expiredBefore() {
    return sql.fetchOptional(COUNTERS, COUNTERS.COUNTER.eq(EXPIRED_BEFORE))
        .map(row -> Instant.ofEpochMilli(row.getAmount()))
        .orElse(Instant.MIN);
  }

  /** Moves {@link #expiredBefore} forward, and never back. */
  public void expireBefore(Instant time) {
    sql.insertInto(COUNTERS)
        .set(new CountersRecord(EXPIRED_BEFORE, time.toEpochMilli()))
        .onConflict(COUNTERS.COUNTER)
        .doUpdate()
        .setAllToExcluded()
        .where(COUNTERS.AMOUNT.lt(time.toEpochMilli()))
        .execute();
  }

  /** Deletes these readings, except those that were saved after the limit. */
  public void deleteReadings(String subject, Collection<String> identities, Instant limit) {
    sql.deleteFrom(STATS_READINGS)
        .where(
            STATS_READINGS.SUBJECT.eq(subject),
            STATS_READINGS.FINGERPRINT.in(identities),
            STATS_READINGS.KEPT_AT.le(limit.toEpochMilli()))
        .execute();
  }

  /** Deletes the problems that were both captured and saved at or before the limit. */
  public void deleteProblems(Instant limit) {
    long millis = limit.toEpochMilli();
    sql.deleteFrom(STATS_PROBLEMS)
        .where(STATS_PROBLEMS.CAPTURED_AT.le(millis), STATS_PROBLEMS.KEPT_AT.le(millis))
        .execute();
  }

  /** Forgets the origins that were last read at or before the limit, except the given ones. */
  public void forgetOrigins(Instant limit, Collection<String> except) {
    sql.deleteFrom(STATS_FILES)
        .where(STATS_FILES.KEPT_AT.le(limit.toEpochMilli()), STATS_FILES.ORIGIN.notIn(except))
        .execute();
  }

  private static StatsProblemsRecord toRow(String origin, Problem problem) {
    long capturedAt = problem.capturedAt().toEpochMilli();
    return new StatsProblemsRecord()
        .setFingerprint(
            Fingerprint.of(List.of(origin, capturedAt, problem.subject(), problem.text())))
        .setOrigin(origin)
        .setCapturedAt(capturedAt)
        .setProcess(problem.process())
        .setSubject(problem.subject())
        .setProblem(problem.text());
  }
}
