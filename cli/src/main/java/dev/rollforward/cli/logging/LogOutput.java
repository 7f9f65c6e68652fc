package dev.rollforward.cli.logging;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.IThrowableProxy;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.AppenderBase;
import java.time.Clock;
import java.time.Instant;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.slf4j.LoggerFactory;

/**
 * Prints log events while it is open, one line each: the time, the level, the fields that say what
 * the thread is working on, and the message.
 */
public final class LogOutput extends AppenderBase<ILoggingEvent> implements AutoCloseable {
  static final String OWN_LOGGERS = "dev.rollforward";

  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH:mm:ssxxx", Locale.ROOT);
  private static final List<String> FIELDS = List.of("source", "table", "day", "run");

  private final Logger root = (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
  private final Consumer<String> lines;
  private final LogLevel level;
  private final Clock clock;
  private final UnaryOperator<String> redact;

  private final Set<String> recentLibraryMessages = new HashSet<>();
  private Instant recentSince = Instant.MIN;

  private LogOutput(
      Consumer<String> lines, LogLevel level, Clock clock, UnaryOperator<String> redact) {
    this.lines = lines;
    this.level = level;
    this.clock = clock;
    this.redact = redact;
  }

  /**
   * Starts printing.
   *
   * @param clock gives the time, in the zone that is shown
   * @param redact hides secrets in whatever a library wrote. Our own messages hold none.
   */
  public static LogOutput open(
      Consumer<String> lines, LogLevel level, Clock clock, UnaryOperator<String> redact) {
    LogOutput output = new LogOutput(lines, level, clock, redact);
    output.setContext(output.root.getLoggerContext());
    output.start();
    output.root.addAppender(output);
    return output;
  }

  @Override
  protected void append(ILoggingEvent event) {
    boolean isOwn = event.getLoggerName().startsWith(OWN_LOGGERS);
    if (event.getLevel().toInt() < (isOwn ? level.own : level.libraries)
        || (!isOwn && isRepeat(event))) {
      return;
    }
    StringJoiner line =
        new StringJoiner(" ")
            .add(TIME.format(ZonedDateTime.now(clock)))
            .add(event.getLevel().toString());
    Map<String, String> fields = event.getMDCPropertyMap();
    FIELDS.stream()
        .filter(fields::containsKey)
        .forEach(field -> line.add(field + "=" + fields.get(field)));
    String message = String.valueOf(event.getFormattedMessage());
    if (!isOwn) {
      line.add("library=" + event.getLoggerName());
    }
    print(line + " " + (isOwn ? message : redact.apply(message)));

    // Causes get their own lines, so that programs which read the message's line are not affected.
    IThrowableProxy failure = event.getThrowableProxy();
    for (IThrowableProxy cause = failure; cause != null; cause = cause.getCause()) {
      String reason = cause.getMessage();
      if (reason == null) {
        print(line + " Caused by " + cause.getClassName());
      } else if (!message.contains(reason)) {
        print(line + " Caused by " + cause.getClassName() + ": " + redact.apply(reason));
      }
    }
    if (failure != null && level == LogLevel.DEBUG) {
      lines.accept(
          redact.apply(ThrowableProxyUtil.asString(failure)).replace("\t", "    ").stripTrailing());
    }
  }

  private void print(String line) {
    lines.accept(line.replaceAll("\\s*\\n\\s*", " "));
  }

  /** During an outage Kafka's client warns every second. Each message is shown once a minute. */
  private boolean isRepeat(ILoggingEvent event) {
    if (!clock.instant().isBefore(recentSince.plusSeconds(60))) {
      recentLibraryMessages.clear();
      recentSince = clock.instant();
    }
    IThrowableProxy failure = event.getThrowableProxy();
    return !recentLibraryMessages.add(
        String.join(
            " ",
            event.getLevel().toString(),
            event.getLoggerName(),
            event.getMDCPropertyMap().toString(),
            event.getFormattedMessage(),
            failure == null ? "" : failure.getClassName()));
  }

  @Override
  public void close() {
    root.detachAppender(this);
  }
}
