package dev.rollforward.reconcile.stats.compare;

import dev.rollforward.reconcile.stats.counters.OperationCounts;
import java.time.Instant;

/** The values of a mapping's counters at one moment. */
record CounterPoint(Instant at, Kind kind, OperationCounts counts) {
  enum Kind {
    /** Midnight or a full hour. For example, Total 500 with Daily 20 means 480 at midnight. */
    CLOCK,
    /** The process started, perhaps with a backlog of older changes. */
    START,
    /** Someone took a capture or sent a RESET. */
    REQUEST
  }

  /** The latest time that the point can have. GoldenGate prints no fractions of a second. */
  Instant latest() {
    return kind == Kind.CLOCK ? at : at.plusSeconds(1);
  }
}
