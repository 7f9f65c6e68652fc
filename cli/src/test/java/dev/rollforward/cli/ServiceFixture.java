package dev.rollforward.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollforward.cli.logging.LogLevel;
import dev.rollforward.cli.logging.LogOutput;
import dev.rollforward.cli.settings.Settings;
import dev.rollforward.scheduler.Service;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/**
 * A service in this JVM, on a clock that the test moves. Times are those of Shanghai in December
 * 2016.
 */
abstract class ServiceFixture extends CommandFixture {
  static final String FOLDER_SOURCE = "sources: [{type: folder, path: inbox}]";

  final SetClock time = new SetClock(clock.instant());
  final List<String> log = new CopyOnWriteArrayList<>();
  final Inbox inbox = new Inbox();
  LogLevel logLevel = LogLevel.INFO;
  ManualScheduler scheduler;
  private Service service;
  private Workspace workspace;
  private LogOutput logOutput;

  @BeforeEach
  void useTheMovableClock() throws IOException {
    clock = time;
    Files.createDirectories(folder.resolve("inbox"));
  }

  @AfterEach
  void stopEverything() throws InterruptedException {
    stop();
    inbox.close();
  }

  /** Lines that start with four blanks belong to the table orders. */
  void configure(String... more) throws IOException {
    write("rollforward.yaml", SETTINGS + String.join("\n", more), inbox.setting());
  }

  void serve(String dayAndTime) {
    serve(shanghai(dayAndTime));
  }

  void serve(Instant start) {
    time.set(start);
    Settings settings = Settings.read(folder.resolve("rollforward.yaml"), environment);
    Console console =
        new Console(OutputStream.nullOutputStream(), OutputStream.nullOutputStream(), false, null);
    logOutput = LogOutput.open(log::add, logLevel, time, settings.secrets()::redact);
    workspace =
        new Workspace(settings, new Host(console, environment, time, termination), log::add);
    scheduler = new ManualScheduler(time);
    service = workspace.startService(scheduler);
    at(start);
  }

  void stop() throws InterruptedException {
    if (service != null) {
      assertThat(service.stop(Duration.ofMinutes(1))).isTrue();
      workspace.close();
      logOutput.close();
      service = null;
    }
  }

  void at(String dayAndTime) {
    at(shanghai(dayAndTime));
  }

  /** Moves the clock, and lets the service do all that is then due. */
  void at(Instant now) {
    time.set(now);
    scheduler.runDueJobs();
  }

  /** Appends to a file of the inbox, at the clock's time. */
  void append(String name, String text) throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("inbox").resolve(name),
            text,
            StandardOpenOption.CREATE,
            StandardOpenOption.APPEND);
    Files.setLastModifiedTime(file, FileTime.from(time.instant()));
  }

  String onlyMail() {
    List<String> mails = inbox.takeNew();
    assertThat(mails).as("with the log %s", log).hasSize(1);
    return mails.get(0);
  }

  String newestDay() throws IOException {
    return status().path("newest_day").asText();
  }

  static Instant shanghai(String dayAndTime) {
    return OffsetDateTime.parse("2016-12-" + dayAndTime.replace(' ', 'T') + ":00+08:00")
        .toInstant();
  }
}
