package dev.rollforward.cli.logging;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rollforward.cli.settings.Secrets;
import dev.rollforward.cli.settings.Settings;
import dev.rollforward.model.RollforwardException;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;
import org.slf4j.event.Level;

class LogOutputTest {
  private static final Clock CLOCK =
      Clock.fixed(Instant.parse("2016-12-09T17:30:00Z"), ZoneId.of("Asia/Shanghai"));
  private static final Logger own = LoggerFactory.getLogger("dev.rollforward.Example");
  private static final Logger library = LoggerFactory.getLogger("org.example.Client");
  private static final Map<String, String> ENVIRONMENT =
      Map.of(
          "MAIL",
          "hunter-mail",
          "ALIBABA_CLOUD_ACCESS_KEY_ID",
          "hunter-id",
          "ALIBABA_CLOUD_ACCESS_KEY_SECRET",
          "hunter-key",
          "ALIBABA_CLOUD_SECURITY_TOKEN",
          "hunter-token");
  private static final String SETTINGS =
      """
      home: data
      timezone: UTC
      tables: {orders: {key: oid, columns: {oid: int}}}
      ledger: jdbc:postgresql://127.0.0.1/ledger?user=me&password=hunter%26ledger
      mail: {host: 127.0.0.1, user: me, password: "${MAIL}", from: a@example.com, to: b@example.com}
      sources:
        - type: kafka
          servers: 127.0.0.1:9092
          topics: orders
          properties:
            ssl.key.password: hunter-ssl
            ssl.keystore.password: ${NOT_SET}
            sasl.jaas.config: Plain required username="me" password="hunter jaas";
      """;

  @Test
  void aLineHasItsTimeLevelFieldsMessageAndCauses() {
    List<String> lines =
        logged(
            LogLevel.INFO,
            () -> {
              MDC.setContextMap(Map.of("run", "r1", "day", "20161209", "table", "orders"));
              own.error(
                  "Cannot write.\nFree some space.",
                  new RollforwardException("Cannot write.", new IOException("disk\nfull")));
              MDC.clear();
              library.warn("Broker is away.");
              library.warn("Broker is away.");
              java.util.logging.Logger.getLogger("org.example.Driver").warning("Slow.");
            });

    assertThat(lines)
        .containsExactly(
            "2016-12-10T01:30:00+08:00 ERROR table=orders day=20161209 run=r1 Cannot write. Free"
                + " some space.",
            "2016-12-10T01:30:00+08:00 ERROR table=orders day=20161209 run=r1 Caused by"
                + " java.io.IOException: disk full",
            "2016-12-10T01:30:00+08:00 WARN library=org.example.Client Broker is away.",
            "2016-12-10T01:30:00+08:00 WARN library=org.example.Driver Slow.");
  }

  @Test
  void theSameLibraryTextIsShownForEachSourceAndEachKindOfCause() {
    List<String> lines =
        logged(
            LogLevel.INFO,
            () -> {
              MDC.put("source", "a");
              library.warn("Away.");
              MDC.put("source", "b");
              library.warn("Away.");
              library.warn("Away.", new EOFException());
              MDC.clear();
            });

    assertThat(lines)
        .map(line -> line.replaceAll(".* WARN |library=\\S+ ", ""))
        .containsExactly(
            "source=a Away.",
            "source=b Away.",
            "source=b Away.",
            "source=b Caused by java.io.EOFException");
  }

  @ParameterizedTest
  @CsvSource({
    "ERROR, ERROR, ERROR",
    "WARN, WARN ERROR, WARN ERROR",
    "INFO, INFO WARN ERROR, WARN ERROR",
    "DEBUG, DEBUG INFO WARN ERROR, INFO WARN ERROR"
  })
  void eachLevelShowsLessOfTheLibrariesThanOfOurOwnLines(
      LogLevel level, String ownLevels, String libraryLevels) {
    assertThat(levelsShown(level, own)).isEqualTo(ownLevels);
    assertThat(levelsShown(level, library)).isEqualTo(libraryLevels);
  }

  @ParameterizedTest
  @EnumSource(LogLevel.class)
  void secretsAreHiddenInLibraryMessagesCausesAndStackTraces(LogLevel level) {
    String leak =
        "hunter-mail hunter-id hunter-key hunter-token hunter%26ledger hunter&ledger hunter-ssl"
            + " hunter jaas";
    List<String> lines =
        logged(
            level,
            () -> {
              library.error("Sent {}", leak);
              own.error(
                  "Cannot log in.", new IllegalStateException("Refused", new IOException(leak)));
            });

    assertThat(lines)
        .noneMatch(line -> line.contains("hunter"))
        .filteredOn(line -> line.contains("[hidden] ".repeat(7) + "[hidden]"))
        .hasSize(level == LogLevel.DEBUG ? 3 : 2);
  }

  private static String levelsShown(LogLevel level, Logger logger) {
    return logged(
            level,
            () ->
                Stream.of(Level.TRACE, Level.DEBUG, Level.INFO, Level.WARN, Level.ERROR)
                    .forEach(each -> logger.atLevel(each).log("text")))
        .stream()
        .map(line -> line.split(" ", -1)[1])
        .collect(joining(" "));
  }

  private static List<String> logged(LogLevel level, Runnable logging) {
    List<String> lines = new ArrayList<>();
    Secrets secrets = Settings.parse(Path.of("rollforward.yaml"), SETTINGS, ENVIRONMENT).secrets();
    LogOutput output = LogOutput.open(lines::add, level, CLOCK, secrets::redact);
    try (output) {
      logging.run();
    }
    return lines;
  }
}
