package dev.rollforward.ledger;

import java.time.OffsetDateTime;
import org.jspecify.annotations.Nullable;

/**
 * A report as it will be mailed. It names no sender or recipient, so a fix to those settings also
 * applies to the messages that are waiting.
 *
 * @param id the same in every attempt, so that a mail system can drop a repeat
 * @param attachment CSV, or null for none
 */
public record MailMessage(
    String id,
    OffsetDateTime writtenAt,
    String subject,
    String text,
    String html,
    @Nullable String attachment) {}
