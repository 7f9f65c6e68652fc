package dev.rollforward.report.mail;

import java.util.Set;

/**
 * How one attempt to send a letter ended.
 *
 * @param settled the addresses that took it, and those refused for good while others took it
 * @param problem what the server said, unless all went well
 */
record Delivery(Outcome outcome, Set<String> settled, String problem) {
  enum Outcome {
    SENT,
    /** Some recipients have it, and the others were refused. */
    PARTLY_SENT,
    REFUSED_FOR_NOW,
    REFUSED_FOR_GOOD,
    /** The connection failed on the way. */
    BROKEN
  }
}
