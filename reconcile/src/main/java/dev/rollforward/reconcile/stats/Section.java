package dev.rollforward.reconcile.stats;

import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * The counters from one moment up to the capture.
 *
 * @param since null if the capture does not say when the process started
 */
record Section(Kind kind, @Nullable LocalDateTime since, Tally tally) {
  /** In the order that GoldenGate prints them. */
  enum Kind {
    TOTAL,
    DAILY,
    HOURLY,
    LATEST
  }

  /** Whether the clock set these counters to zero, and not a start or a RESET. */
  boolean startsByTheClock() {
    return since != null
        && switch (kind) {
          case DAILY -> since.equals(since.truncatedTo(ChronoUnit.DAYS));
          case HOURLY -> since.equals(since.truncatedTo(ChronoUnit.HOURS));
          case TOTAL, LATEST -> false;
        };
  }

  /** Counters that started no later cannot have counted less. */
  boolean contradicts(Section other) {
    return since != null
        && other.since != null
        && !since.isAfter(other.since)
        && !tally.includes(other.tally);
  }
}
