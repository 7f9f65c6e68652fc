package dev.rollforward.ledger;

import static dev.rollforward.ledger.Schema.ID;
import static dev.rollforward.ledger.Schema.optional;
import static dev.rollforward.ledger.Schema.required;
import static java.util.stream.Collectors.toSet;
import static org.jooq.impl.DSL.name;
import static org.jooq.impl.DSL.table;
import static org.jooq.impl.SQLDataType.BIGINT;

import java.time.Clock;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;
import org.jooq.Table;

/**
 * Reports that are not mailed yet. A sender claims a letter for a limited time, so no other sends
 * it meanwhile, and a sender that dies loses nothing.
 */
public final class Outbox {
  private static final Table<?> OUTBOX = table(name("outbox"));
  private static final Field<String> LETTER = required("letter_id", Schema.TEXT);
  private static final Field<String> WRITTEN_AT = required("written_at", Schema.TEXT);
  private static final Field<String> SUBJECT = required("subject", Schema.TEXT);
  private static final Field<String> TEXT = required("body_text", Schema.TEXT);
  private static final Field<String> HTML = required("body_html", Schema.TEXT);
  private static final Field<String> ATTACHMENT = optional("attachment", Schema.TEXT);
  private static final Field<String> SETTLED = required("settled_recipients", Schema.TEXT);
  private static final Field<Long> ATTEMPTS = required("attempts", BIGINT);
  private static final Field<Long> CLAIMED_UNTIL = required("claimed_until", BIGINT);

  private final DSLContext sql;
  private final Clock clock;

  /**
   * The right to send one letter.
   *
   * @param settled the addresses that it must not be sent to again
   * @param until also tells this claim from a later one
   */
  public record Claim(MailMessage letter, Set<String> settled, Duration age, long until) {}

  Outbox(DSLContext sql, Clock clock) {
    this.sql = sql;
    this.clock = clock;
  }

  static void createTable(DSLContext sql) {
    sql.createTable(OUTBOX)
        .columns(ID, LETTER, WRITTEN_AT, SETTLED, ATTEMPTS, CLAIMED_UNTIL)
        .columns(SUBJECT, TEXT, HTML, ATTACHMENT)
        .primaryKey(ID)
        .unique(LETTER)
        .execute();
  }

  public void add(MailMessage letter) {
    sql.insertInto(OUTBOX)
        .set(LETTER, letter.id())
        .set(WRITTEN_AT, letter.writtenAt().toString())
        .set(SUBJECT, letter.subject())
        .set(TEXT, letter.text())
        .set(HTML, letter.html())
        .set(ATTACHMENT, letter.attachment())
        .set(SETTLED, "")
        .set(ATTEMPTS, 0L)
        .set(CLAIMED_UNTIL, 0L)
        .execute();
  }

  public int unsent() {
    return sql.fetchCount(OUTBOX);
  }

  /** The letters' ids: the least tried first, so that none blocks the others, then the oldest. */
  public List<String> waiting() {
    return sql.select(LETTER).from(OUTBOX).orderBy(ATTEMPTS, ID).fetch(LETTER);
  }

  /** Empty if the letter is gone, or another sender has it. */
  public Optional<Claim> claim(String letterId, Duration length) {
    long now = clock.millis();
    long until = now + length.toMillis();
    if (sql.update(OUTBOX)
            .set(CLAIMED_UNTIL, until)
            .where(LETTER.eq(letterId), CLAIMED_UNTIL.lt(now))
            .execute()
        == 0) {
      return Optional.empty();
    }
    return sql.select(LETTER, WRITTEN_AT, SUBJECT, TEXT, HTML, ATTACHMENT, SETTLED)
        .from(OUTBOX)
        .where(LETTER.eq(letterId))
        .fetchOptional(row -> claimOf(row, until));
  }

  /** Gives back a letter that no server has seen. */
  public void release(Claim claim) {
    sql.update(OUTBOX).set(CLAIMED_UNTIL, 0L).where(isHeldBy(claim)).execute();
  }

  /** Gives back a letter after an attempt that settled only these addresses, or none. */
  public void postpone(Claim claim, Set<String> newlySettled) {
    Set<String> settled = new TreeSet<>(claim.settled());
    settled.addAll(newlySettled);
    sql.update(OUTBOX)
        .set(SETTLED, String.join("\n", settled))
        .set(ATTEMPTS, ATTEMPTS.plus(1))
        .set(CLAIMED_UNTIL, 0L)
        .where(isHeldBy(claim))
        .execute();
  }

  public void remove(Claim claim) {
    sql.deleteFrom(OUTBOX).where(LETTER.eq(claim.letter().id())).execute();
  }

  private static Condition isHeldBy(Claim claim) {
    return LETTER.eq(claim.letter().id()).and(CLAIMED_UNTIL.eq(claim.until()));
  }

  private Claim claimOf(Record row, long until) {
    OffsetDateTime writtenAt = OffsetDateTime.parse(row.get(WRITTEN_AT));
    return new Claim(
        new MailMessage(
            row.get(LETTER),
            writtenAt,
            row.get(SUBJECT),
            row.get(TEXT),
            row.get(HTML),
            row.get(ATTACHMENT)),
        row.get(SETTLED).lines().collect(toSet()),
        Duration.between(writtenAt.toInstant(), clock.instant()),
        until);
  }
}
