package dev.rollforward.reconcile.stats;

import static dev.rollforward.model.CheckStatus.FAIL;
import static dev.rollforward.model.CheckStatus.NOT_CHECKED;
import static dev.rollforward.model.CheckStatus.PASS;
import static dev.rollforward.model.CheckStatus.WARN;
import static dev.rollforward.reconcile.stats.Printout.extract;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rollforward.model.CheckStatus;
import dev.rollforward.model.Day;
import dev.rollforward.reconcile.stats.counters.OperationCounts;
import java.time.Duration;
import java.time.ZoneId;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WindowsTest extends StatsFixture {
  @BeforeEach
  void logTheDay() {
    logged("10 11:00:00", "IIIUUD");
  }

  /** At 02:00, with this many inserts up to midnight and two since. */
  private static Printout night(String day, long inserts, long updates, long deletes) {
    return extract("EXT", day + " 02:00:00")
        .items()
        .total(STARTED, inserts + 2, updates, deletes)
        .daily(day + " 00:00:00", 2, 0, 0);
  }

  @Test
  void twoNightsGiveTheDayBetween() {
    logged("10 01:00:00", "II");
    give(night("10", 50, 30, 9), night("11", 55, 32, 10));

    assertThat(expect(PASS)).contains("2021-03-10 00:00:00 to 2021-03-11 00:00:00");
  }

  @Test
  void aReportWithoutItsFirstLineJoinsItsProcess() {
    logged("10 01:00:00", "II");
    give(night("10", 50, 30, 9), night("11", 55, 32, 10).toString().replaceFirst("Sending.*", ""));

    assertThat(expect(PASS)).startsWith("the log agrees with Extract EXT\n");
  }

  @Test
  void aMissedNightWidensTheWindow() {
    logged("09 01:00:00", "II");
    give(night("09", 50, 30, 9), night("11", 56, 32, 10));

    assertThat(expect(FAIL))
        .contains("2021-03-09 02:00:00 to 2021-03-11 00:00:00", "perhaps on another day");
    logged("09 15:00:00", "I");
    expect(PASS);
    expect(DAY.previous(), PASS);
  }

  @Test
  void theFirstNightDoesNotFailForWhatIsOlderThanTheLog() {
    give(night("11", 55, 32, 10));

    assertThat(expect(WARN)).contains("older than the log");
    configure(stats -> stats.reach = Duration.ofDays(1));
    expect(NOT_CHECKED);
  }

  @Test
  void twoQuietHoursDoNotCoverADay() {
    give(extract("EXT", "12 02:00:00").items().daily("12 00:00:00", 0, 0, 0));

    assertThat(expect(Day.parse("20210312"), WARN))
        .contains("no counts for 2021-03-12 02:00:00 to 2021-03-13 00:00:00");
  }

  @Test
  void aChangeAfterTheEveningsCaptureWarnsUntilTheNextOne() {
    logged("10 23:59:55", "U");
    give(extractOfTheDay(3, 2, 1));

    assertThat(expect(WARN)).contains("1 of the day's 7 changes");
    give(night("11", 503, 303, 21));
    expect(PASS);
  }

  @Test
  void aCaptureAfterARestartCoversPartOfTheDay() {
    logged("10 19:00:00", "D");
    give(
        extract("EXT", EVENING)
            .items()
            .total("10 15:00:00", 0, 0, 1)
            .daily("10 15:00:00", 0, 0, 1));

    assertThat(expect(WARN))
        .contains("no counts for 2021-03-10 00:00:00 to 2021-03-10 15:00:00", "6 of the day's 7");
  }

  @ParameterizedTest
  @CsvSource({
    "'', 1, PASS",
    "D, 1, WARN",
    "D, 2, WARN",
    "D, 3, FAIL",
    "'', 2, FAIL",
    "'', 0, FAIL"
  })
  void piecesAroundARestartAreJoinedAndOnlyTheBacklogIsAllowedFor(
      String whileDown, long deletes, CheckStatus status) {
    logged("10 14:55:00", whileDown);
    logged("10 19:00:00", "D");
    give(
        extract("EXT", "10 14:50:00").items().total(STARTED, 9, 9, 9).daily(MIDNIGHT, 3, 2, 1),
        extract("EXT", EVENING).items().total("10 15:00:00", 0, 0, deletes));

    assertThat(expect(status))
        .contains("00:00:00 to 2021-03-10 14:50:00", "15:00:00 to 2021-03-10 23:59:50");
  }

  @Test
  void aResetEachNightChainsItsWindows() {
    logged("10 01:00:00", "U");
    give(
        extract("EXT", "10 02:00:00")
            .items()
            .section("Latest", "09 02:00:00", new OperationCounts(0, 1, 0, 0, 0)),
        extract("EXT", "11 02:00:00")
            .items()
            .section("Latest", "10 02:00:00", new OperationCounts(3, 2, 1, 0, 0)));

    expect(PASS);
  }

  @Test
  void ofSeveralCapturesTheOneThatCoversMostIsUsed() {
    give(extract("EXT", "10 12:00:00").items().daily(MIDNIGHT, 3, 2, 1), extractOfTheDay(3, 2, 1));

    assertThat(expect(PASS)).containsOnlyOnce("window of").contains("to 2021-03-10 23:59:50");
  }

  @Test
  void theHostsMidnightIsNotTheDays() {
    logged("09 12:00:00", "D");
    give(
        extract("EXT", "09 17:30:00").items().total(STARTED, 7, 7, 8).daily("09 00:00:00", 0, 0, 1),
        extract("EXT", "10 17:30:00")
            .items()
            .total(STARTED, 10, 9, 9)
            .daily(MIDNIGHT, 3, 2, 1)
            .section("Hourly", "10 17:00:00", OperationCounts.ZERO));
    configure(stats -> stats.hostZone = ZoneId.of("UTC"));

    assertThat(expect(PASS)).contains("2021-03-09 08:00:00 to 2021-03-11 01:00:00");
  }

  @Test
  void aTimeThatHappensTwiceIsNotUsedAsAnEdge() {
    configure(stats -> stats.hostZone = ZoneId.of("America/New_York"));
    give(extract("EXT", "2021-11-07 01:30:00").items().daily("2021-11-07 00:00:00", 1, 0, 0));

    expect(Day.parse("20211107"), NOT_CHECKED);
  }

  @ParameterizedTest
  @CsvSource({
    "PT1M, 4, PASS",
    "PT1M, 2, WARN",
    "PT1M, 1, FAIL",
    "PT1M, 5, WARN",
    "PT1M, 6, FAIL",
    "PT5S, 3, FAIL",
    "PT5S, 5, FAIL"
  })
  void lagExplainsNoMoreThanTheChangesAtTheEdges(Duration lag, long updates, CheckStatus status) {
    configure(stats -> stats.lag = lag);
    logged("09 23:59:40", "U");
    logged("10 23:59:30", "UU");
    give(extractOfTheDay(3, updates, 1));

    expect(status);
  }

  @Test
  void aFingerprintChangesOnlyWithItsOwnDaysStatistics() {
    String empty = counts.fingerprint(items, DAY);
    give(night("10", 50, 30, 9), night("11", 55, 32, 10));
    String covered = counts.fingerprint(items, DAY);
    String next = counts.fingerprint(items, DAY.next());
    give(
        night("11", 55, 32, 10),
        night("12", 60, 32, 10),
        extract("EXT", EVENING).table("A.B", "A.B").daily(MIDNIGHT, 1, 1, 1));
    configure(stats -> {});

    assertThat(counts.fingerprint(items, DAY)).isEqualTo(covered).isNotEqualTo(empty);
    assertThat(counts.fingerprint(items, DAY.next())).isNotEqualTo(next);
    configure(stats -> stats.lag = Duration.ofMinutes(9));
    assertThat(counts.fingerprint(items, DAY)).isNotEqualTo(covered);
  }
}
