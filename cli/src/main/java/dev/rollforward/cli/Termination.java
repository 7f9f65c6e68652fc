package dev.rollforward.cli;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Turns SIGTERM and Ctrl-C into a request that a command can finish its work on. */
final class Termination {
  private final CountDownLatch requested = new CountDownLatch(1);
  private final CompletableFuture<Integer> status = new CompletableFuture<>();
  private final boolean ownsProcess;

  /** One that does not own the process is only ever asked through {@link #request}. */
  Termination(boolean ownsProcess) {
    this.ownsProcess = ownsProcess;
  }

  /** From now on a signal waits for {@link #exit}. */
  void defer() {
    if (ownsProcess) {
      Runtime.getRuntime()
          .addShutdownHook(
              new Thread(
                  () -> {
                    request();
                    // Java would else exit with the signal's status, which service managers take
                    // for a failure.
                    haltNow(
                        status.completeOnTimeout(ExitStatus.FAILED, 2, TimeUnit.MINUTES).join());
                  }));
    }
  }

  void request() {
    requested.countDown();
  }

  void awaitRequest() throws InterruptedException {
    requested.await();
  }

  void exit(int exitStatus) {
    status.complete(exitStatus);
    System.exit(exitStatus);
  }

  /** Closes nothing, for when other threads may still be using it. */
  void haltNow(int exitStatus) {
    if (ownsProcess) {
      NativeLeftovers.removeOwn();
      Runtime.getRuntime().halt(exitStatus);
    }
  }
}
