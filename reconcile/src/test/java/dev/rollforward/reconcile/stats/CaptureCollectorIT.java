package dev.rollforward.reconcile.stats;

import static dev.rollforward.model.CheckStatus.FAIL;
import static dev.rollforward.model.CheckStatus.NOT_CHECKED;
import static dev.rollforward.model.CheckStatus.PASS;
import static dev.rollforward.model.CheckStatus.WARN;
import static dev.rollforward.reconcile.stats.Printout.replicat;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollforward.model.RollforwardException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CaptureCollectorIT extends StatsFixture {
  private static final String WHOLE = extractOfTheDay(3, 2, 1).toString();

  @BeforeEach
  void logTheDay() {
    logged("10 11:00:00", "IIIUUD");
  }

  @ParameterizedTest
  @CsvSource({"UTF-8, true", "UTF-16LE, true", "UTF-16BE, true", "UTF-16LE, false"})
  void textPastedFromATerminalIsRead(String encoding, boolean marked) throws IOException {
    String text =
        ("GGSCI (db1) 1> " + WHOLE + "GGSCI (db1) 2> exit")
            .replace("\n", " \r\n")
            .replace('\t', '\u00a0');
    Files.writeString(
        folder.resolve("pasted"), (marked ? "\uFEFF" : "") + text, Charset.forName(encoding));
    counts.addFiles(List.of(folder.resolve("pasted")));

    assertThat(expect(PASS)).contains("Extract EXT");
    assertThat(notes).isEmpty();
  }

  @Test
  void otherBlocksAndLabelsArePassedOver() {
    give(
        replicat("REP", EVENING)
                .line(
"""
DDL replication statistics (for all trails):
*** Total statistics since extract started     ***
 Operations 7.00
 Mapped operations 7.00\
""")
                .line(
"""
Integrated Replicat statistics:
 Total transactions 9.00
 Direct transactions ratio 0.00%\
""")
                .items()
                .daily(MIDNIGHT, 3, 2, 1)
                .line(" Total insert collisions 1.00\n Total CDR conflicts 1.00")
                .line("Cumulative totals for specified table(s):")
                .total(STARTED, 99, 99, 99)
            + "Sending STATS request to EXTRACT NEW ...\nNo active extraction maps.\n");

    expect(PASS);
  }

  @Test
  void anUnusableFileIsRefusedAndNothingIsKept() {
    Map.of(
            "",
            "no statistics of a table",
            WHOLE.replaceAll("Total (inserts|updates|deletes)", "Total $1/minute:"),
            "REPORTRATE",
            WHOLE.replaceAll("Extracting.*", "Cumulative totals for specified table(s):"),
            "TOTALSONLY",
            WHOLE.substring(WHOLE.indexOf("Output")),
            "its time is unknown",
            WHOLE.replace(STARTED, "10 08:00:00"),
            "contradict",
            "x".repeat(Capture.MAX_LENGTH + 1),
            "too long")
        .forEach(
            (text, reason) ->
                assertThatThrownBy(() -> give(WHOLE, text))
                    .isInstanceOf(RollforwardException.class)
                    .hasMessageContainingAll(".txt", reason, "Nothing was kept"));
    assertThatThrownBy(() -> counts.addFiles(List.of(folder.resolve("gone"))))
        .hasMessageContaining("no such file");
    assertThatThrownBy(() -> counts.addFiles(List.of(folder))).hasMessageContaining("stats.folder");
    expect(NOT_CHECKED);
  }

  @Test
  void cutOutputKeepsItsWholeSectionsAndNamesTheRest() {
    give(WHOLE + replicatOfTheDay(3, 2, 1).toString().replaceFirst("(?s)Total deletes.*", ""));

    assertThat(expect(WARN))
        .contains("inserts: Extract EXT 3 -> log 3", "the report of REP is cut short");
    assertThat(notes).anyMatch(note -> note.contains("stats0.txt: line"));
    expect(DAY.next(), NOT_CHECKED);
  }

  @Test
  void aCorrectedCaptureTakesThePlaceOfTheWrongOne() {
    give(extractOfTheDay(3, 1, 1));
    expect(FAIL);
    give(WHOLE);
    expect(PASS);
  }

  @Test
  void theFolderIsReadOnceAndAgainWhenAFileChanges() throws IOException {
    configure(stats -> stats.folder = folder.resolve("in"));
    write("in/next.part", "half");
    Files.setLastModifiedTime(write("in/night", "Sending STATS req"), FileTime.from(at(EVENING)));
    counts.collect(false);
    counts.collect(false);

    assertThat(expect(WARN)).contains("night: it holds no statistics");
    assertThat(notes).hasSize(1);
    write("in/night", WHOLE);
    counts.collect(false);
    expect(PASS);
  }

  @Test
  void aMissingFolderWarns() {
    configure(stats -> stats.folder = folder.resolve("in"));
    counts.collect(true);

    assertThat(expect(WARN)).contains("correct stats.folder");
  }

  @Test
  void aBannerInAnotherEncodingDoesNoHarm() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("gbk"), "版权所有\n".repeat(4) + WHOLE, Charset.forName("GBK"));

    counts.addFiles(List.of(file));
    expect(PASS);
  }

  @Test
  void anotherEncodingIsAskedForAndThenRead() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("gbk"),
            WHOLE.replace("SHOP.ITEMS", "SHOP.订单") + WHOLE,
            Charset.forName("GBK"));

    assertThatThrownBy(() -> counts.addFiles(List.of(file)))
        .hasMessageContaining("stats.encoding, such as GBK");
    configure(stats -> stats.encoding = Charset.forName("GBK"));
    counts.addFiles(List.of(file));
    expect(PASS);
  }

  @Test
  void theCommandRunsOnlyWhenAskedAndItsNoiseIsKeptNowhere() throws IOException {
    write("report", WHOLE);
    write("capture.sh", "#!/bin/sh\necho dblogin password $1; echo $1 >&2; cat report -; exit 4")
        .toFile()
        .setExecutable(true);
    configure(stats -> stats.command = List.of("./capture.sh", "hunter2"));
    counts.collect(false);
    expect(NOT_CHECKED);
    counts.collect(true);

    assertThat(expect(WARN) + notes)
        .contains("status 4", "Extract EXT 3 -> log 3")
        .doesNotContain("hunter2");
    ledger.close();
    assertThat(Files.readString(folder.resolve("ledger.db"), StandardCharsets.ISO_8859_1))
        .contains("SHOP.ITEMS")
        .doesNotContain("hunter2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "no-such-program | 120 | could not be started",
        "sh, -c, sleep 60; echo | 1 | within 1 s",
        "cat, /dev/zero | 120 | stats.command",
        "echo, ERROR: EXTRACT EXT not currently running. | 120 | EXT was not running"
      })
  void aFailedCommandWarnsOnItsDaysUntilItSucceedsThatNight(
      String command, int timeoutSeconds, String reason) {
    configure(
        stats -> {
          stats.command = List.of(command.split(", "));
          stats.timeout = Duration.ofSeconds(timeoutSeconds);
        });
    counts.collect(true);

    assertThat(expect(WARN)).contains(reason);
    expect(DAY.next(), WARN);
    expect(DAY.previous(), NOT_CHECKED);
    assertThat(log.queries()).isZero();

    write("report", WHOLE.replace(EVENING, "10 23:59:59"));
    configure(stats -> stats.command = List.of("cat", "report"));
    counts.collect(true);
    expect(PASS);
  }

  @Test
  void manyCanAddOneCaptureAtOnce() {
    Path file = write("shared", WHOLE + "Start of Statistics at 2021-03-10 23:59:59.");
    StatsSettings settings =
        new StatsSettings(null, null, ZONE, Duration.ZERO, Duration.ZERO, Set.of(), null);
    IntStream.range(0, 8)
        .parallel()
        .forEach(
            unused ->
                new SourceCounts(settings, ledger.captures(), Clock.systemUTC(), note -> {})
                    .addFiles(List.of(file)));

    assertThat(ledger.captures().readings("items")).hasSize(1);
    assertThat(ledger.captures().problems("items")).hasSize(1);
  }
}
