package dev.rollforward.ledger;

import dev.rollforward.model.Day;
import java.util.Arrays;

/**
 * How the last run of a table's or a source's job ended.
 *
 * @param due the day that the job was working toward
 * @param day the first day that is held up, or else the day that was due
 */
public record JobStatus(State state, Day due, Day day, String message) {
  public enum State {
    DONE("DONE"),
    /** The day's changes are not complete yet. */
    WAITING("WAITING"),
    /** The job failed, and the error may be temporary. */
    RETRYING("RETRYING"),
    FAILED("FAILED"),
    /** The merge was refused. The message may hold a row's values. */
    REFUSED("REFUSED");

    final String stored;

    State(String stored) {
      this.stored = stored;
    }

    static State ofStored(String stored) {
      return Arrays.stream(values())
          .filter(state -> state.stored.equals(stored))
          .findAny()
          .orElseThrow();
    }
  }

  public boolean hasFailed() {
    return state == State.FAILED || state == State.REFUSED;
  }
}
