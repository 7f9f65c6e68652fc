package dev.rollforward.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rollforward.model.Day;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;

/** Waiting for real processes. */
final class Processes {
  private static final Duration LIMIT = Duration.ofMinutes(3);

  private Processes() {}

  static void await(String what, Callable<Boolean> hasHappened) throws Exception {
    long end = System.nanoTime() + LIMIT.toNanos();
    while (!hasHappened.call()) {
      assertThat(end - System.nanoTime()).as("the time left for " + what).isPositive();
      Thread.sleep(100);
    }
  }

  /** Its lines so far, whenever the list is read. */
  static List<String> outputOf(Process process) {
    List<String> lines = new CopyOnWriteArrayList<>();
    Thread reader =
        new Thread(
            () -> {
              try (BufferedReader output = process.inputReader(UTF_8)) {
                output.lines().forEach(lines::add);
              } catch (IOException | UncheckedIOException killed) {
                lines.add("(killed)");
              }
            });
    reader.setDaemon(true);
    reader.start();
    return lines;
  }

  /** A change of some days ago, by the real clock. */
  static String daysAgo(int days, int position, String after) {
    return CommandFixture.update(position, "00 10:00", after)
            .replace("2016-12-00", dayAgo(days).date().toString())
        + "\n";
  }

  static Day dayAgo(int days) {
    return Day.of(Instant.now(), ZoneId.of("Asia/Shanghai")).plus(-days);
  }
}
