package dev.rollforward.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.classic.spi.ThrowableProxyUtil;
import ch.qos.logback.core.read.ListAppender;
import java.io.ByteArrayOutputStream;
import java.util.logging.SimpleFormatter;
import java.util.logging.StreamHandler;
import org.slf4j.LoggerFactory;

/** Records every level of slf4j, and of the PostgreSQL driver, which uses java.util.logging. */
final class RecordedLogs implements AutoCloseable {
  private final Logger root = (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
  private final Level usualLevel = root.getLevel();
  private final ListAppender<ILoggingEvent> events = new ListAppender<>();
  private final java.util.logging.Logger driver =
      java.util.logging.Logger.getLogger("org.postgresql");
  private final ByteArrayOutputStream driverLines = new ByteArrayOutputStream();
  private final StreamHandler handler = new StreamHandler(driverLines, new SimpleFormatter());

  RecordedLogs() {
    events.start();
    root.addAppender(events);
    root.setLevel(Level.TRACE);
    // One level further down, the driver logs the values of statements.
    handler.setLevel(java.util.logging.Level.FINER);
    driver.setLevel(java.util.logging.Level.FINER);
    driver.addHandler(handler);
  }

  String text() {
    handler.flush();
    StringBuilder text = new StringBuilder(driverLines.toString(UTF_8));
    for (ILoggingEvent event : events.list) {
      text.append(event).append(ThrowableProxyUtil.asString(event.getThrowableProxy()));
    }
    return text.toString();
  }

  @Override
  public void close() {
    root.detachAppender(events);
    root.setLevel(usualLevel);
    driver.removeHandler(handler);
    driver.setLevel(null);
  }
}
