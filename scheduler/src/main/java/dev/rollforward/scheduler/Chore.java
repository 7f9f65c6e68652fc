package dev.rollforward.scheduler;

import dev.rollforward.ledger.BusyException;
import dev.rollforward.model.RollforwardException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.Executor;

/**
 * Work that comes round again, and never runs twice at once. After a fault it pauses ever longer.
 */
abstract class Chore {
  private static final Duration FIRST_PAUSE = Duration.ofSeconds(15);
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(30);
  private static final int TRIES_BEFORE_ALARM = 4;

  final Shift shift;
  private boolean isRunning;
  private boolean isWoken = true;
  private boolean isFired;
  private Instant next = Instant.MIN;
  private int faults;

  Chore(Shift shift) {
    this.shift = shift;
  }

  /**
   * Returns the pause before the next time.
   *
   * @param fired whether a cron time or a start has come since it last succeeded
   */
  abstract Duration work(boolean fired);

  /** Hears of a fault, which is already logged. It is lasting once several tries have failed. */
  void failed(String message, boolean isLasting) {}

  /** Has it run at the next chance, unless it is pausing after a fault. */
  final synchronized void wake() {
    isWoken |= faults == 0;
  }

  final synchronized void fire() {
    isFired = true;
    isWoken |= faults == 0;
  }

  /** As {@link #fire}, for a new night, which is worth a try whatever went before. */
  final synchronized void beginNight() {
    isFired = true;
    isWoken = true;
  }

  final synchronized boolean isBusy() {
    return isRunning || isWoken;
  }

  /** Returns whether it started. */
  final synchronized boolean startIfDue(Executor threads, Runnable whenDone) {
    if (isRunning || (!isWoken && shift.now().isBefore(next))) {
      return false;
    }
    boolean fired = isFired;
    isRunning = true;
    isWoken = false;
    isFired = false;
    threads.execute(
        () -> {
          try {
            attempt(fired);
          } finally {
            shift.log().at("");
            whenDone.run();
          }
        });
    return true;
  }

  private void attempt(boolean fired) {
    Duration pause = FIRST_PAUSE;
    boolean succeeded = false;
    try {
      shift.stopIfAsked();
      pause = work(fired);
      succeeded = true;
    } catch (BusyException heldByAnother) {
      pause = Collections.min(List.of(FIRST_PAUSE, shift.schedule().poll()));
    } catch (CancellationException stopping) {
      // Whatever is left is due at the next start.
    } catch (RuntimeException | VirtualMachineError | LinkageError fault) {
      pause = afterFault(fault);
    } finally {
      synchronized (this) {
        faults = succeeded ? 0 : faults;
        isFired |= fired && !succeeded;
        next = shift.now().plus(pause);
        isRunning = false;
      }
    }
  }

  private Duration afterFault(Throwable fault) {
    int tries;
    synchronized (this) {
      tries = ++faults;
    }
    Duration pause =
        Collections.min(
            List.of(FIRST_PAUSE.multipliedBy(1L << Math.min(tries - 1, 10)), LONGEST_PAUSE));
    String message = Shift.describe(fault);
    shift.log().error("%s Trying again in %s s.".formatted(message, pause.toSeconds()));
    try {
      failed(message, tries >= TRIES_BEFORE_ALARM);
    } catch (RollforwardException ledgerIsDown) {
      shift.log().error(Shift.describe(ledgerIsDown));
    }
    return pause;
  }
}
