package dev.rollforward.reconcile.stats.counters;

import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * One block of a STATS report, such as "Daily statistics since 2016-12-06 00:00:00".
 *
 * @param since when the counters were zero; null if the capture does not say
 */
public record Section(Kind kind, @Nullable LocalDateTime since, OperationCounts counts) {
  /** The kinds are in the order that GoldenGate prints them. */
  public enum Kind {
    TOTAL("TOTAL"),
    DAILY("DAILY"),
    HOURLY("HOURLY"),
    LATEST("LATEST");

    final String stored;

    Kind(String stored) {
      this.stored = stored;
    }
  }

  /** Whether midnight or a full hour set these counters to zero, and not a start or a RESET. */
  public boolean isResetByClock() {
    return since != null
        && switch (kind) {
          case DAILY -> since.equals(since.truncatedTo(ChronoUnit.DAYS));
          case HOURLY -> since.equals(since.truncatedTo(ChronoUnit.HOURS));
          case TOTAL, LATEST -> false;
        };
  }

  /** Whether this section counted less than another, although it started no later. */
  public boolean contradicts(Section other) {
    return since != null
        && other.since != null
        && !since.isAfter(other.since)
        && !counts.includes(other.counts);
  }
}
