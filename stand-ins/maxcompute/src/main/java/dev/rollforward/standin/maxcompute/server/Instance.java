package dev.rollforward.standin.maxcompute.server;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** One run of a task. It ends once, so an instance that was stopped can write nothing. */
final class Instance {
  private static final String RUNNING = "Running";

  private final String id = UUID.randomUUID().toString().replace("-", "");
  private final Instant startedAt = Instant.now();
  private final CompletableFuture<Optional<Instant>> endedAt = new CompletableFuture<>();
  private final Task task;
  private String taskStatus = RUNNING;
  private Outcome outcome = Outcome.ofText("");

  Instance(Task task) {
    this.task = task;
  }

  String id() {
    return id;
  }

  Task task() {
    return task;
  }

  Instant startedAt() {
    return startedAt;
  }

  synchronized String taskStatus() {
    return taskStatus;
  }

  synchronized Outcome outcome() {
    return outcome;
  }

  synchronized boolean isRunning() {
    return taskStatus.equals(RUNNING);
  }

  synchronized void succeed(Outcome result) {
    if (isRunning()) {
      result.effect().run();
      end("Success", new Outcome(() -> {}, result.text(), result.rows()));
    }
  }

  synchronized void fail(String error) {
    if (isRunning()) {
      end("Failed", Outcome.ofText(error));
    }
  }

  synchronized void stop() {
    if (!isRunning()) {
      throw new Refusal(409, "InvalidStateSetting", "The instance has already terminated: " + id);
    }
    end("Cancelled", Outcome.ofText(""));
  }

  /** Waits up to the limit, and returns the end time if the instance has ended. */
  Optional<Instant> awaitEnd(Duration limit) {
    return endedAt
        .copy()
        .completeOnTimeout(Optional.empty(), limit.toMillis(), TimeUnit.MILLISECONDS)
        .join();
  }

  private void end(String status, Outcome result) {
    taskStatus = status;
    outcome = result;
    endedAt.complete(Optional.of(Instant.now()));
  }
}
