package dev.rollforward.reconcile.program;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/**
 * An external program with its arguments. No shell reads them.
 *
 * @param key the setting that names the program. Messages show only this, because an argument may
 *     be a password.
 */
public record Program(String key, List<String> arguments, Path workingFolder, Duration timeout) {
  private static final long POLL_MILLISECONDS = 100;

  /** A child process can keep the output open after the program ends, so the wait has a limit. */
  private static final Duration OUTPUT_WAIT = Duration.ofSeconds(5);

  /** Reads what a program prints. It runs on a thread of its own. */
  public interface OutputReader {
    void read(InputStream output) throws IOException;
  }

  /**
   * Runs the program to its end, or kills it and its children at the timeout.
   *
   * @param readsErrors whether the reader also gets standard error, which is otherwise discarded
   * @param checkCancelled is called often, and stops the program by throwing
   * @return why it failed, or empty if it succeeded
   */
  public Optional<String> run(
      Map<String, String> environment,
      boolean readsErrors,
      OutputReader reader,
      Runnable checkCancelled) {
    ProcessBuilder builder =
        new ProcessBuilder(arguments)
            .directory(workingFolder.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .redirectErrorStream(readsErrors);
    builder.environment().putAll(environment);
    Process process;
    try {
      process = builder.start();
    } catch (IOException cannotStart) {
      return Optional.of(
          "it could not be started. Check that its first item names a program that may be run");
    }
    Thread reading = new Thread(() -> read(process, reader), key);
    reading.setDaemon(true);
    reading.start();
    try {
      boolean hasEnded = awaitOrKill(process, checkCancelled);
      reading.join(OUTPUT_WAIT.toMillis());
      if (!hasEnded) {
        return Optional.of(
            "it did not end within %s s, and was stopped. Run it by hand, or raise its timeout"
                .formatted(timeout.toSeconds()));
      }
      return process.exitValue() == 0
          ? Optional.empty()
          : Optional.of(
              "it ended with status %s. Run it by hand to see why".formatted(process.exitValue()));
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.of("it was interrupted. Run it again");
    }
  }

  private boolean awaitOrKill(Process process, Runnable checkCancelled)
      throws InterruptedException {
    long end = System.nanoTime() + timeout.toNanos();
    try {
      while (!process.waitFor(POLL_MILLISECONDS, TimeUnit.MILLISECONDS)) {
        checkCancelled.run();
        if (System.nanoTime() - end > 0) {
          return false;
        }
      }
      return true;
    } finally {
      if (process.isAlive()) {
        List<ProcessHandle> children = process.descendants().toList();
        // Killing through the handle leaves the output readable.
        process.toHandle().destroyForcibly();
        children.forEach(ProcessHandle::destroyForcibly);
      }
    }
  }

  private static void read(Process process, OutputReader reader) {
    try (InputStream output = process.getInputStream()) {
      // With no input, a prompt for a password fails at once instead of waiting.
      process.getOutputStream().close();
      reader.read(output);
    } catch (IOException | UncheckedIOException ignored) {
      // The exit status says how the program ended.
    }
  }

  @Override
  public String toString() {
    return key;
  }
}
