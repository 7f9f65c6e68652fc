package dev.rollforward.scheduler;

import static java.util.Objects.requireNonNull;

import dev.rollforward.ledger.BusyException;
import dev.rollforward.ledger.JobStatus;
import dev.rollforward.ledger.ServiceState;
import dev.rollforward.model.Day;
import dev.rollforward.model.RollforwardException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.quartz.CronTrigger;
import org.quartz.Job;
import org.quartz.JobExecutionContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/**
 * A piece of the service's work. After each run it sets its own trigger, and backs off if the run
 * failed.
 */
public abstract class ServiceJob implements Job {
  private static final Logger log = LoggerFactory.getLogger(ServiceJob.class);

  final JobContext context;
  private final String name;
  private boolean isRunning;
  private boolean isRequested;
  private boolean cronFired;
  private int failures;

  ServiceJob(JobContext context, String name) {
    this.context = context;
    this.name = name;
  }

  /**
   * Does the work, and returns the pause before the next run.
   *
   * @param cronFired whether the service has started, or a cron time has come, since the last
   *     successful run
   */
  abstract Duration work(boolean cronFired);

  /** Called after a failed run, which is already logged. */
  void failed(String message, int failuresInARow) {}

  /** Called after every run, when {@link #isBusy} no longer counts it. */
  void finished() {}

  final String name() {
    return name;
  }

  @Override
  public final void execute(JobExecutionContext execution) {
    run(execution.getTrigger() instanceof CronTrigger);
  }

  /** Runs the job once. The scheduler makes sure that two runs never overlap. */
  public final void run(boolean isCronTime) {
    boolean fired;
    synchronized (this) {
      fired = cronFired || isCronTime;
      isRunning = true;
      isRequested = false;
      cronFired = false;
    }
    Duration pause = Backoff.FIRST_PAUSE;
    boolean succeeded = false;
    try {
      context.pipeline.caller().checkCancelled();
      pause = work(fired);
      succeeded = true;
    } catch (BusyException heldByAnother) {
      log.debug("{}", heldByAnother.getMessage());
      pause = Collections.min(List.of(pause, context.settings.poll()));
    } catch (CancellationException stopping) {
      // Whatever is left is still due at the next start.
    } catch (RuntimeException | VirtualMachineError | LinkageError failure) {
      pause = backOff(failure);
    } finally {
      MDC.clear();
      synchronized (this) {
        failures = succeeded ? 0 : failures;
        cronFired |= fired && !succeeded;
        isRunning = false;
        schedule(isRequested ? Duration.ZERO : pause);
      }
      finished();
    }
  }

  /** Schedules an immediate run, unless the job is backing off. */
  final synchronized void wake() {
    if (failures == 0) {
      runNow();
    }
  }

  /** Tells the job that a cron time has come. The first one of a night ends any backoff. */
  final synchronized void fire(boolean isNewNight) {
    cronFired = true;
    if (isNewNight || failures == 0) {
      runNow();
    }
  }

  /** Whether the job is running, or is about to. */
  final synchronized boolean isBusy() {
    return isRunning || isRequested;
  }

  /** Saves the failure as the job's status, where {@code status} and the report find it. */
  final void recordFailure(String message, int failuresInARow) {
    ServiceState services = context.pipeline.ledger().serviceState();
    Day due = context.dueDay;
    services.saveJobStatus(
        name,
        new JobStatus(
            Backoff.stateAfter(failuresInARow, services.jobStatuses().get(name)),
            due,
            due,
            message));
  }

  private void runNow() {
    // A job that is already waiting for a thread keeps its place in the queue.
    if (!isBusy()) {
      schedule(Duration.ZERO);
    }
    isRequested = true;
  }

  private void schedule(Duration delay) {
    if (!context.isStopping) {
      context.scheduler.runAfter(this, delay);
    }
  }

  private Duration backOff(Throwable failure) {
    int inARow;
    synchronized (this) {
      inARow = ++failures;
    }
    Duration pause = Backoff.after(inARow);
    String message = describe(failure);
    log.error("{} Trying again in {} s.", message, pause.toSeconds(), failure);
    try {
      failed(message, inARow);
    } catch (RollforwardException ledgerIsDown) {
      log.error("{}", ledgerIsDown.getMessage(), ledgerIsDown);
    }
    return pause;
  }

  private static String describe(Throwable failure) {
    if (failure instanceof RollforwardException) {
      return requireNonNull(failure.getMessage());
    }
    if (failure instanceof OutOfMemoryError) {
      return "Java ran out of memory. Give it more, as in JAVA_OPTS=-Xmx2g.";
    }
    if (failure instanceof LinkageError) {
      return "Cannot load a library: %s.\nIf the temporary folder is full or forbids programs, name another, as in JAVA_OPTS=-Djava.io.tmpdir=/var/tmp. Then restart the service."
          .formatted(Objects.requireNonNullElse(failure.getCause(), failure));
    }
    // Its message may quote a secret, and this text also goes into the ledger and the mail. The log
    // shows the message on the next line, with secrets hidden.
    return "Unexpected failure: %s at %s. This is a fault in rollforward."
        .formatted(
            failure.getClass().getName(), Stream.of(failure.getStackTrace()).limit(3).toList());
  }
}
