package dev.rollforward.ledger;

import dev.rollforward.model.Day;

/**
 * How the service's last look at a table or a source ended.
 *
 * @param due the day that it was working toward
 * @param day the first day that is held up, or else the one that was due
 */
public record JobStatus(State state, Day due, Day day, String message) {
  /** The names are stored. */
  public enum State {
    DONE,
    /** For the day's changes to be complete. */
    WAITING,
    /** After a fault that may pass. */
    RETRYING,
    FAILED,
    /** Failed with a message that may hold a row's values. */
    REFUSED
  }

  public boolean hasFailed() {
    return state == State.FAILED || state == State.REFUSED;
  }
}
