package dev.rollforward.reconcile.stats;

import static dev.rollforward.model.CheckStatus.FAIL;
import static dev.rollforward.reconcile.stats.Printout.extract;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rollforward.model.Day;
import dev.rollforward.reconcile.stats.compare.TimeRange;
import dev.rollforward.reconcile.stats.counters.OperationCounts;
import dev.rollforward.warehouse.ValueText;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A process with a random lag and zone, whose nightly captures are sometimes missed. */
class SimulatedProcessIT extends StatsFixture {
  private record Change(Instant committed, Instant counted, char operation) {}

  static IntStream seeds() {
    return IntStream.range(0, 24);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aWholeLogNeverFailsAndALossBeyondTheLagAlwaysDoes(int seed) {
    Random random = new Random(seed);
    ZoneId host =
        ZoneId.of(
            List.of("Asia/Shanghai", "UTC", "America/New_York", "Asia/Kolkata").get(seed % 4));
    configure(
        stats -> {
          stats.lag = Duration.ofMinutes(10);
          stats.hostZone = host;
        });
    Instant restart = at(seed % 3 == 0 ? "14 13:00:00" : "28 00:00:00");
    List<Change> changes = new ArrayList<>();
    for (int i = 0; i < 3000; i++) {
      Instant committed = at(STARTED).plusSeconds(random.nextInt(11 * 86_400));
      Instant counted = committed.plusSeconds(random.nextInt(600));
      boolean down = counted.isBefore(restart) && counted.isAfter(restart.minusSeconds(7200));
      changes.add(new Change(committed, down ? restart : counted, "IUD".charAt(random.nextInt(3))));
      log.add(committed, String.valueOf(changes.get(i).operation()));
    }
    for (int day = 8; day <= 17; day++) {
      Instant now = at("%02d 01:00:00".formatted(day)).plusSeconds(random.nextInt(7200));
      if (day == 8 || day == 12 || random.nextInt(4) > 0) {
        give(printout(changes, now.isAfter(restart) ? restart : at(STARTED), now, host));
      }
    }

    for (Day day = Day.parse("20210306"); day.isBefore(Day.parse("20210319")); day = day.next()) {
      assertThat(counts.check(items, day, log, 0).status()).as("%s", day).isNotEqualTo(FAIL);
    }
    FakeLog lossy = new FakeLog();
    TimeRange day = TimeRange.of(DAY, ZONE);
    changes.stream()
        .filter(
            change ->
                change.operation() != 'U'
                    || change.committed().isBefore(day.start())
                    || change.committed().isAfter(day.end()))
        .forEach(change -> lossy.add(change.committed(), String.valueOf(change.operation())));
    assertThat(counts.check(items, DAY, lossy, 0).summary())
        .matches("updates: \\d+ lost between Extract and the log");
  }

  private static Printout printout(
      List<Change> changes, Instant started, Instant now, ZoneId host) {
    Printout printout = extract("EXT", wall(now, host)).items();
    List<Instant> starts =
        List.of(
            started,
            now.atZone(host).truncatedTo(ChronoUnit.DAYS).toInstant(),
            now.atZone(host).truncatedTo(ChronoUnit.HOURS).toInstant());
    for (int i = 0; i < starts.size(); i++) {
      Instant since = Collections.max(List.of(started, starts.get(i)));
      Map<Character, Long> counted =
          changes.stream()
              .filter(change -> !change.counted().isBefore(since) && change.counted().isBefore(now))
              .collect(groupingBy(Change::operation, counting()));
      printout.section(
          List.of("Total", "Daily", "Hourly").get(i),
          wall(since, host),
          new OperationCounts(
              counted.getOrDefault('I', 0L),
              counted.getOrDefault('U', 0L),
              counted.getOrDefault('D', 0L),
              0,
              0));
    }
    return printout;
  }

  private static String wall(Instant instant, ZoneId zone) {
    return ValueText.of(LocalDateTime.ofInstant(instant, zone));
  }
}
