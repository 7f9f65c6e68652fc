package dev.rollforward.report.mail;

import java.util.Set;

/**
 * How one attempt to send a message ended.
 *
 * @param doneRecipients the addresses that need no further attempt: those that got the message, and
 *     those that were refused permanently while others got it
 * @param problem what the server said; empty if all went well
 */
record Delivery(Status status, Set<String> doneRecipients, String problem) {
  enum Status {
    SENT,
    /** Some recipients got the message, and the others were refused. */
    PARTLY_SENT,
    REFUSED_TEMPORARILY,
    REFUSED_PERMANENTLY,

    CONNECTION_FAILED
  }
}
