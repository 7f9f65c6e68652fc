package dev.rollforward.scheduler;

import static java.util.Objects.requireNonNull;

import dev.rollforward.ledger.JobStatus;
import dev.rollforward.ledger.Lease;
import dev.rollforward.ledger.Leases;
import dev.rollforward.ledger.Ledger;
import dev.rollforward.model.Day;
import dev.rollforward.model.RollforwardException;
import dev.rollforward.pipeline.Pipeline;
import java.time.Instant;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/** What the chores of one running service share. */
record Shift(Pipeline pipeline, Nights nights, ServiceLog log, AtomicBoolean isEnding) {
  Instant now() {
    return pipeline.clock().instant();
  }

  Ledger ledger() {
    return pipeline.ledger();
  }

  ScheduleSettings schedule() {
    return pipeline.settings().schedule();
  }

  Lease take(String name) {
    return ledger().leases().take(name, Leases.SERVICE);
  }

  /** What has failed stays so until it succeeds, although a restart counts the tries anew. */
  void postFault(String subject, String message, boolean isLasting) {
    JobStatus known = ledger().serviceState().jobStatuses().get(subject);
    JobStatus.State state =
        isLasting || (known != null && known.hasFailed())
            ? JobStatus.State.FAILED
            : JobStatus.State.RETRYING;
    Day due = nights.due();
    ledger().serviceState().post(subject, new JobStatus(state, due, due, message));
  }

  void stopIfAsked() {
    if (isEnding.get()) {
      throw new CancellationException();
    }
  }

  static String describe(Throwable fault) {
    if (fault instanceof RollforwardException) {
      return requireNonNull(fault.getMessage());
    }
    if (fault instanceof OutOfMemoryError) {
      return "Java ran out of memory. Give it more, as in JAVA_OPTS=-Xmx2g.";
    }
    if (fault instanceof LinkageError) {
      return "Cannot load a library: %s.\nIf the temporary folder is full or forbids programs, name another, as in JAVA_OPTS=-Djava.io.tmpdir=/var/tmp. Then restart the service."
          .formatted(Objects.requireNonNullElse(fault.getCause(), fault));
    }
    return "Unexpected failure: %s at %s. This is a fault in rollforward."
        .formatted(fault, Stream.of(fault.getStackTrace()).limit(3).toList());
  }
}
