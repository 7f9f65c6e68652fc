package dev.rollforward.ingest.datahub;

import dev.rollforward.ingest.source.Sleeper;
import dev.rollforward.model.RollforwardException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** Ever longer pauses between the attempts at one thing, up to a deadline. */
final class Backoff {
  private static final Duration FIRST_PAUSE = Duration.ofMillis(200);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(15);

  private final Sleeper sleeper;
  private final long started = System.nanoTime();
  private final Duration limit;
  private Duration slept = Duration.ZERO;
  private Duration pause = FIRST_PAUSE;

  Backoff(Sleeper sleeper, Duration limit) {
    this.sleeper = sleeper;
    this.limit = limit;
  }

  /** Waits, or returns false if the next attempt would start after the deadline. */
  boolean pause() {
    Duration spent = Collections.max(List.of(slept, Duration.ofNanos(System.nanoTime() - started)));
    if (spent.plus(pause).compareTo(limit) > 0) {
      return false;
    }
    try {
      sleeper.sleep(pause);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new RollforwardException(
          "Cannot wait for DataHub: the command was interrupted. Run it again.", e);
    }
    slept = slept.plus(pause);
    pause = Collections.min(List.of(pause.multipliedBy(2), LONGEST_PAUSE));
    return true;
  }
}
