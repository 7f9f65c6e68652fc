package dev.rollforward.reconcile.stats;

import dev.rollforward.reconcile.program.Program;
import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;
import java.time.Clock;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.io.IOUtils;

/** Runs {@code stats.command}. Its output may hold a password, so none of it is ever shown. */
final class CaptureCommand {
  private CaptureCommand() {}

  /** What the command printed before a failure is still read. */
  static Capture run(Program command, Charset encoding, Clock clock) {
    ByteArrayOutputStream output = new ByteArrayOutputStream();
    Optional<String> failure =
        command.run(
            Map.of(),
            false,
            printed -> IOUtils.copyLarge(printed, output, 0, Capture.MAX_LENGTH + 1L),
            () -> {});
    Capture capture = Capture.parse(output.toString(encoding), clock.instant());
    if (failure.isPresent() && capture.readings().isEmpty()) {
      return Capture.failed(failure.get());
    }
    failure.ifPresent(capture::addProblem);
    return capture;
  }
}
