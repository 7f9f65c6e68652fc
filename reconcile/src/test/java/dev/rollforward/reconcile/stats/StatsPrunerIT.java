package dev.rollforward.reconcile.stats;

import static dev.rollforward.model.CheckStatus.NOT_CHECKED;
import static dev.rollforward.model.CheckStatus.PASS;
import static dev.rollforward.model.CheckStatus.WARN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rollforward.ledger.Ledger;
import dev.rollforward.ledger.LedgerAddress;
import dev.rollforward.model.Day;
import dev.rollforward.warehouse.ValueText;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StatsPrunerIT extends StatsFixture {
  private static final Instant FIRST_NIGHT = at("01 02:00:00");

  /** The statistics that were stored before 15 April 2021 go. */
  private static final Instant NEXT_MAY = at("2022-05-20 12:00:00");

  private void moveTo(Instant now) {
    ledger.close();
    ledger = Ledger.open(LedgerAddress.ofFile(folder.resolve("ledger.db")), Clock.fixed(now, ZONE));
    configure(
        stats -> {
          stats.now = now;
          stats.folder = folder.resolve("in");
        });
  }

  private void collectAt(Instant now) {
    moveTo(now);
    counts.collect(false);
  }

  private static String printed(Instant time) {
    return ValueText.of(LocalDateTime.ofInstant(time, ZONE));
  }

  /** The process counts one insert in each hour. */
  private static Printout capture(Instant started, Instant now, String source) {
    return Printout.replicat("REP", printed(now))
        .table(source, "SHOP.ITEMS")
        .total(printed(started), Duration.between(started, now).toHours(), 0, 0);
  }

  private Map<Day, List<Object>> unexpiredResults() {
    Map<Day, List<Object>> results = new TreeMap<>();
    for (Day day = DAY; day.isBefore(Day.parse("20210610")); day = day.next()) {
      if (!counts.isExpired(items, day)) {
        results.put(day, List.of(counts.fingerprint(items, day), counts.check(items, day, log, 0)));
      }
    }
    return results;
  }

  private void assertPruningChangesNoUnexpiredDay() {
    Map<Day, List<Object>> before = unexpiredResults();
    int readings = ledger.captures().readings("items").size();
    collectAt(NEXT_MAY);

    assertThat(ledger.captures().readings("items")).hasSizeLessThan(readings);
    assertThat(unexpiredResults()).containsKey(Day.parse("20210502")).doesNotContainKey(DAY);
    assertThat(before).containsAllEntriesOf(unexpiredResults());
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2, 3})
  void pruningChangesNoDayThatHasNotExpired(int seed) {
    Random random = new Random(seed);
    Instant started = FIRST_NIGHT;
    for (int night = 1; night < 90; night += random.nextInt(1, 8)) {
      Instant now = FIRST_NIGHT.plus(Duration.ofDays(night));
      started = random.nextInt(3) == 0 ? now.minusSeconds(random.nextInt(80_000)) : started;
      write("in/" + night, capture(started, now, "SHOP.ITEMS"));
      log.add(now, "I");
      collectAt(now);
    }

    assertPruningChangesNoUnexpiredDay();
  }

  @Test
  void aWindowKeepsTheCaptureThatBoundsItsBacklog() {
    for (String night : List.of("2021-03-02", "2021-04-13", "2021-04-14", "2021-05-02")) {
      Instant now = at(night + " 02:00:00");
      write(
          "in/" + night,
          capture(
              night.startsWith("2021-05") ? at("2021-04-20 00:00:00") : FIRST_NIGHT,
              now,
              "SHOP.ITEMS"));
      collectAt(now);
    }

    assertPruningChangesNoUnexpiredDay();
  }

  @Test
  void aReportWithoutItsFirstLineKeepsItsProcess() {
    write(
        "in/1",
        capture(FIRST_NIGHT, at(MIDNIGHT), "SHOP.ITEMS").toString()
            + capture(FIRST_NIGHT, at(EVENING), "SHOP.ITEMS"));
    collectAt(at(EVENING));
    write(
        "in/2",
        capture(FIRST_NIGHT, at("2021-05-10 12:00:00"), "SHOP.ITEMS")
            .toString()
            .replaceFirst("Sending.*", ""));
    write(
        "in/3",
        capture(FIRST_NIGHT, at("2021-05-11 12:00:00"), "SHOP.ITEMS")
            .toString()
            .replaceFirst("Sending.*", ""));
    write("in/4", capture(at("2021-06-01 00:00:00"), at("2021-06-02 00:00:00"), "SHOP.ITEMS"));
    collectAt(at("2021-06-02 00:00:00"));

    assertPruningChangesNoUnexpiredDay();
  }

  @Test
  void anOldMappingOfTheSourceNameStillHidesOneOfTheTargetName() {
    write(
        "in/1",
        capture(FIRST_NIGHT, at(MIDNIGHT), "SHOP.ITEMS").toString()
            + capture(FIRST_NIGHT, at(EVENING), "SHOP.ITEMS"));
    collectAt(at(EVENING));
    write("in/2", capture(at("2021-05-10 00:00:00"), at("2021-05-11 00:00:00"), "APP.GOODS"));
    collectAt(at("2021-05-11 00:00:00"));

    assertPruningChangesNoUnexpiredDay();
  }

  @Test
  void oldProblemsGoAndTheFoldersFilesAreNotReadAgain() throws IOException {
    Files.setLastModifiedTime(write("in/bad", "no statistics"), FileTime.from(at(EVENING)));
    Path moved = write("in/moved", extractOfTheDay(0, 0, 0));
    collectAt(at(EVENING));
    expect(WARN);
    Files.delete(moved);

    collectAt(NEXT_MAY);
    collectAt(NEXT_MAY);

    assertThat(notes).hasSize(1);
    assertThat(ledger.captures().problems("items")).isEmpty();
    assertThat(ledger.captures().fileVersions().keySet())
        .map(origin -> Path.of(origin).getFileName().toString())
        .containsExactlyInAnyOrder("in", "bad");
    assertThat(expect(NOT_CHECKED)).contains("no longer kept");
  }

  @Test
  void theStatisticsOfAnOldDayAreKeptForAYearAfterTheyWereStored() {
    write("in/night", extractOfTheDay(0, 0, 0));
    collectAt(at("2030-01-01 00:00:00"));
    collectAt(at("2031-01-01 00:00:00"));

    expect(PASS);
  }

  @Test
  void aClockThatIsYearsAheadExpiresNoDayOfTheNextMonth() {
    write("in/night", extractOfTheDay(0, 0, 0));
    collectAt(at(EVENING));
    collectAt(at("2099-01-01 00:00:00"));

    assertThat(counts.isExpired(items, DAY)).isTrue();
    assertThat(counts.isExpired(items, Day.parse("20210401"))).isFalse();
  }
}
