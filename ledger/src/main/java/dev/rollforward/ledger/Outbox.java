package dev.rollforward.ledger;

import static dev.rollforward.ledger.generated.Tables.OUTBOX;
import static java.util.stream.Collectors.toSet;

import dev.rollforward.ledger.generated.tables.records.OutboxRecord;
import java.time.Clock;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jooq.Condition;
import org.jooq.DSLContext;

/**
 * The mail messages that are not sent yet. A sender claims a message for a limited time. So no
 * other sender sends it meanwhile, and nothing is lost if the sender dies.
 */
public final class Outbox {
  private final DSLContext sql;
  private final Clock clock;

  /**
   * The right to send one message.
   *
   * @param doneRecipients the addresses that the message must not be sent to again
   * @param until when the claim ends, which also tells it from a later claim
   */
  public record Claim(MailMessage message, Set<String> doneRecipients, Duration age, long until) {}

  Outbox(DSLContext sql, Clock clock) {
    this.sql = sql;
    this.clock = clock;
  }

  public void add(MailMessage message) {
    sql.executeInsert(
        new OutboxRecord()
            .setLetterId(message.id())
            .setWrittenAt(message.writtenAt().toString())
            .setSubject(message.subject())
            .setBodyText(message.text())
            .setBodyHtml(message.html())
            .setAttachment(message.attachment())
            .setSettledRecipients("")
            .setAttempts(0L)
            .setClaimedUntil(0L));
  }

  public int unsent() {
    return sql.fetchCount(OUTBOX);
  }

  /** The messages' ids. Those with the fewest attempts come first, so that none blocks the rest. */
  public List<String> waiting() {
    return sql.select(OUTBOX.LETTER_ID)
        .from(OUTBOX)
        .orderBy(OUTBOX.ATTEMPTS, OUTBOX.ID)
        .fetch(OUTBOX.LETTER_ID);
  }

  /** Empty if the message is gone, or another sender has claimed it. */
  public Optional<Claim> claim(String messageId, Duration length) {
    long now = clock.millis();
    long until = now + length.toMillis();
    Condition isMessage = OUTBOX.LETTER_ID.eq(messageId);
    int claimed =
        sql.update(OUTBOX)
            .set(OUTBOX.CLAIMED_UNTIL, until)
            .where(isMessage, OUTBOX.CLAIMED_UNTIL.lt(now))
            .execute();
    return claimed == 0
        ? Optional.empty()
        : sql.fetchOptional(OUTBOX, isMessage).map(row -> toClaim(row, until));
  }

  /** Gives back a message that no server has seen. */
  public void release(Claim claim) {
    sql.update(OUTBOX).set(OUTBOX.CLAIMED_UNTIL, 0L).where(isHeldBy(claim)).execute();
  }

  /** Gives back a message after an attempt, with the recipients that need no further attempt. */
  public void postpone(Claim claim, Set<String> newlyDone) {
    Set<String> done = new TreeSet<>(claim.doneRecipients());
    done.addAll(newlyDone);
    sql.update(OUTBOX)
        .set(OUTBOX.SETTLED_RECIPIENTS, String.join("\n", done))
        .set(OUTBOX.ATTEMPTS, OUTBOX.ATTEMPTS.plus(1))
        .set(OUTBOX.CLAIMED_UNTIL, 0L)
        .where(isHeldBy(claim))
        .execute();
  }

  public void remove(Claim claim) {
    sql.deleteFrom(OUTBOX).where(OUTBOX.LETTER_ID.eq(claim.message().id())).execute();
  }

  private static Condition isHeldBy(Claim claim) {
    return OUTBOX.LETTER_ID.eq(claim.message().id()).and(OUTBOX.CLAIMED_UNTIL.eq(claim.until()));
  }

  private Claim toClaim(OutboxRecord row, long until) {
    OffsetDateTime writtenAt = OffsetDateTime.parse(row.getWrittenAt());
    return new Claim(
        new MailMessage(
            row.getLetterId(),
            writtenAt,
            row.getSubject(),
            row.getBodyText(),
            row.getBodyHtml(),
            row.getAttachment()),
        row.getSettledRecipients().lines().collect(toSet()),
        Duration.between(writtenAt.toInstant(), clock.instant()),
        until);
  }
}
