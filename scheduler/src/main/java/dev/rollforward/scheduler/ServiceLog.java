package dev.rollforward.scheduler;

import java.time.Clock;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * One line for each event: its time and level, then the table, day and run that the thread is at.
 */
public final class ServiceLog {
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ssxxx", Locale.ROOT);

  private final Consumer<String> lines;
  private final Clock clock;

  @SuppressWarnings("ThreadLocalUsage") // A process has one log.
  private final InheritableThreadLocal<String> place = new InheritableThreadLocal<>();

  /** The clock's zone is the one that is shown. */
  public ServiceLog(Consumer<String> lines, Clock clock) {
    this.lines = lines;
    this.clock = clock;
  }

  public void info(String message) {
    write("INFO", message);
  }

  public void warn(String message) {
    write("WARN", message);
  }

  void error(String message) {
    write("ERROR", message);
  }

  /** Until the next call on this thread, as in {@code table=orders day=20161206}. */
  void at(String fields) {
    place.set(fields);
  }

  private void write(String level, String message) {
    String fields = Objects.toString(place.get(), "");
    lines.accept(
        "%s %s %s%s"
            .formatted(
                TIME.format(ZonedDateTime.now(clock)),
                level,
                fields.isEmpty() ? "" : fields + " ",
                message.replaceAll("\\s*\\n\\s*", " ")));
  }
}
