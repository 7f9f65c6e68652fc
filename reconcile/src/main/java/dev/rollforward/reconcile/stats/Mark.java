package dev.rollforward.reconcile.stats;

import java.time.Instant;

/** Where a route's counters stood at one moment. */
record Mark(Instant at, Cause cause, Tally tally) {
  enum Cause {
    /** Midnight or a full hour, worked out as Total minus Daily or Hourly. */
    CLOCK,
    /** The counters started from zero, perhaps with a backlog to work off. */
    START,
    /** A capture or a RESET. */
    REQUEST
  }

  /** The latest that the moment can have been, since times are printed without their fraction. */
  Instant latest() {
    return cause == Cause.CLOCK ? at : at.plusSeconds(1);
  }
}
