package dev.rollforward.scheduler;

import dev.rollforward.ledger.JobStatus;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How long a job waits after failures in a row: 15 s, then twice as long each time, up to 30
 * minutes.
 */
final class Backoff {
  static final Duration FIRST_PAUSE = Duration.ofSeconds(15);

  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(30);
  private static final int FAILURES_BEFORE_ALERT = 4;

  private Backoff() {}

  static Duration after(int failures) {
    Duration doubled = FIRST_PAUSE.multipliedBy(1L << Math.min(failures - 1, 10));
    return Collections.min(List.of(doubled, LONGEST_PAUSE));
  }

  /**
   * A job counts as failed, and ops are told, after several failures. It then stays failed until it
   * succeeds, although a restart sets the count back to 0.
   */
  static JobStatus.State stateAfter(int failures, @Nullable JobStatus before) {
    return failures >= FAILURES_BEFORE_ALERT || (before != null && before.hasFailed())
        ? JobStatus.State.FAILED
        : JobStatus.State.RETRYING;
  }
}
