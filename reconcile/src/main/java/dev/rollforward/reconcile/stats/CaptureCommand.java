package dev.rollforward.reconcile.stats;

import dev.rollforward.reconcile.program.Program;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Runs the configured command. Its arguments, errors and noise may hold a password: none is shown.
 */
final class CaptureCommand {
  /** A child that the command left running can hold the pipe open for good. */
  private static final Duration DRAIN = Duration.ofSeconds(5);

  private CaptureCommand() {}

  /** What was printed before a failure is still read. */
  static Capture run(Program command, Charset encoding, Clock clock) {
    Process process;
    try {
      process =
          new ProcessBuilder(command.arguments())
              .directory(command.workingFolder().toFile())
              .redirectError(ProcessBuilder.Redirect.DISCARD)
              .start();
    } catch (IOException cannotStart) {
      return Capture.failed(
          "it could not be started. Check that its first item names a program that may be run");
    }
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    Thread reader = new Thread(() -> copy(process, output), "stats-command");
    reader.setDaemon(true);
    reader.start();
    String failure = await(process, reader, command.timeout());
    Capture capture = Capture.parse(output.toString(encoding), clock.instant());
    if (failure == null) {
      return capture;
    }
    if (capture.readings().isEmpty()) {
      return Capture.failed(failure);
    }
    capture.flaw(failure);
    return capture;
  }

  private static @Nullable String await(Process process, Thread reader, Duration timeout) {
    try {
      boolean ended = process.waitFor(timeout.toMillis(), TimeUnit.MILLISECONDS);
      if (!ended) {
        Program.kill(process);
      }
      reader.join(DRAIN.toMillis());
      if (!ended) {
        return "it did not end within %s s, and was stopped. Run it by hand, or raise stats.timeout"
            .formatted(timeout.toSeconds());
      }
      return process.exitValue() == 0
          ? null
          : "it ended with status %s. Run it by hand to see why".formatted(process.exitValue());
    } catch (InterruptedException e) {
      Program.kill(process);
      Thread.currentThread().interrupt();
      return "it was interrupted. Run it again";
    }
  }

  private static void copy(Process process, ByteArrayOutputStream output) {
    try (InputStream printed = process.getInputStream()) {
      // So that a prompt for a password fails at once.
      process.getOutputStream().close();
      byte[] buffer = new byte[1 << 13];
      int count;
      while (output.size() <= Capture.LONGEST && (count = printed.read(buffer)) >= 0) {
        output.write(buffer, 0, count);
      }
    } catch (IOException closed) {
      // The parser names output that ends early.
    }
  }
}
