package dev.rollforward.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollforward.merge.check.Continuity;
import dev.rollforward.model.Check;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.model.Day;
import dev.rollforward.warehouse.Warehouse;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * On any warehouse, continuity finds a lost change whenever a later one shows it, and raises no
 * alarm on a complete log, however often it was rewound. {@code -Dhistories=1000} draws more.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class LossContract {
  private static final List<Day> DAYS = List.of(Orders.SIXTH, Orders.SEVENTH);

  abstract Warehouse warehouse();

  /** The seeds that run without {@code -Dhistories}. */
  abstract LongStream defaultSeeds();

  LongStream seeds() {
    Integer histories = Integer.getInteger("histories");
    return histories == null ? defaultSeeds() : LongStream.rangeClosed(1, histories);
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void aLostChangeIsFoundWheneverALaterOneShowsIt(long seed) {
    SourceHistory history = new SourceHistory(seed, 1);
    List<LoggedChange> arrived = new ArrayList<>(history.changes);
    arrived.remove(new Random(seed).nextInt(arrived.size() - 10));
    TableUnderTest table = TableUnderTest.merged(warehouse(), history, arrived);

    for (Day day : DAYS) {
      List<String> breaks =
          BreakFinder.among(
              table.table(),
              Replay.rowsAt(table.table(), history.load, arrived, day.previous().date()),
              on(day, arrived));
      Check continuity = table.check(day, Continuity.NAME);
      assertThat(continuity.status() == CheckStatus.FAIL)
          .as("%s", continuity)
          .isEqualTo(!breaks.isEmpty());
      List<String> named =
          continuity.samples().stream()
              .map(sample -> sample.problem().replaceAll(".*\\(id (\\d+) .*", "$1"))
              .distinct()
              .toList();
      assertThat(breaks).containsAll(named);
      assertThat(named).containsAll(breaks.stream().limit(5).toList());
    }
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void aCompleteLogRaisesNoAlarmHoweverOftenItWasRewound(long seed) {
    SourceHistory history = new SourceHistory(seed, 5);
    List<LoggedChange> arrived = rewound(history.changes, new Random(seed));
    TableUnderTest table = TableUnderTest.merged(warehouse(), history, arrived);

    for (Day day : DAYS) {
      MergedDay merged = table.merged(day);
      assertThat(table.rows(day))
          .containsExactlyInAnyOrderElementsOf(
              Replay.rowsAt(table.table(), history.load, history.changes, day.date()));
      assertThat(merged.checks()).noneMatch(check -> check.status() == CheckStatus.FAIL);
      assertThat(merged.counts().duplicates())
          .isEqualTo(on(day, arrived).size() - on(day, history.changes).size());
    }
  }

  /**
   * Simulates restarts: the source sometimes resends at least two of the day's transactions under
   * new ids.
   */
  private static List<LoggedChange> rewound(List<LoggedChange> changes, Random random) {
    List<LoggedChange> sent = new ArrayList<>();
    for (int next = 0; next < changes.size(); next++) {
      LoggedChange last = changes.get(next);
      sent.add(last);
      LocalDateTime restart = last.committed().minusMinutes(61 + random.nextInt(300));
      List<LoggedChange> again =
          changes.subList(0, next + 1).stream()
              .filter(change -> change.committed().isAfter(restart))
              .filter(
                  change -> change.committed().toLocalDate().equals(last.committed().toLocalDate()))
              .toList();
      if (random.nextInt(25) == 0 && again.get(0).committed().isBefore(last.committed())) {
        sent.addAll(again);
      }
    }
    return IntStream.range(0, sent.size())
        .mapToObj(place -> sent.get(place).withId(SourceHistory.idOf(place)))
        .toList();
  }

  private static List<LoggedChange> on(Day day, List<LoggedChange> changes) {
    return changes.stream().filter(c -> c.committed().toLocalDate().equals(day.date())).toList();
  }
}
