package dev.rollforward.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollforward.model.CheckStatus;
import dev.rollforward.model.Day;
import dev.rollforward.warehouse.Warehouse;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * On any warehouse, hard histories end in the simulated source's own table. Where the log cannot
 * say what happened, the day does not pass. {@code -Dhistories=1000} draws more.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class SourceContract {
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
  void rowsThatShareAKeyForAMomentAreToldApartByWholeBeforeImages(long seed) {
    SourceHistory history = new SourceHistory(3 * seed, 3, true);
    assertThat(history.hasWholeBeforeImages()).isTrue();

    assertRight(history, history.changes);
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void rowsThatShareAKeyWithoutWholeBeforeImagesAreRightOrReported(long seed) {
    SourceHistory history = new SourceHistory(3 * seed + 1 + seed / 2 % 2, 3, true);

    assertRightOrReported(history, history.changes);
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void aRewindPutsLostChangesInTheirPlaces(long seed) {
    SourceHistory history = new SourceHistory(seed, seed % 4 < 2 ? 1 : 4);

    assertRight(history, rewound(history.changes, 2, seed));
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void aRewindDoesNotReorderChangesWhoseClockSteppedBack(long seed) {
    SourceHistory history = new SourceHistory(seed, 1);

    assertRight(history, rewound(withUnsteadyClock(history.changes, seed), 0, seed));
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void lostChangesUnderAClockThatStepsBackAreRightOrReported(long seed) {
    SourceHistory history = new SourceHistory(seed, 1);

    try {
      assertRightOrReported(history, rewound(withUnsteadyClock(history.changes, seed), 2, seed));
    } catch (MergeRefusedException e) {
      // A rewind over midnight that is not recognised stops the merge.
      assertThat(e).hasMessageContaining("ids contradict commit times");
    }
  }

  /** Gives each change its own second, and lets about every third second come too early. */
  private static List<LoggedChange> withUnsteadyClock(List<LoggedChange> changes, long seed) {
    Random random = new Random(~seed);
    return IntStream.range(0, changes.size())
        .mapToObj(
            place -> {
              LoggedChange change = changes.get(place);
              int second = 10 * place - (random.nextInt(3) == 0 ? 15 + random.nextInt(2) * 11 : 0);
              return change.at(
                  change.committed().toLocalDate().atTime(10, 0).plusSeconds(second).toString());
            })
        .toList();
  }

  /** Sends some changes with a few of them lost, then goes back and sends all the rest. */
  private static List<LoggedChange> rewound(List<LoggedChange> changes, int losses, long seed) {
    Random random = new Random(seed);
    // The rewind goes back to the start of a transaction, and the first and the last change are
    // never lost.
    int stop = lastOfTransaction(changes, 10 + random.nextInt(changes.size() - 10));
    int restart = lastOfTransaction(changes, random.nextInt(stop - 9)) + 1;
    List<LoggedChange> sent = new ArrayList<>(changes.subList(0, stop + 1));
    for (int lost = 0; lost < losses; lost++) {
      sent.remove(restart + random.nextInt(sent.size() - 1 - restart));
    }
    sent.addAll(changes.subList(restart, changes.size()));
    return withNewIds(sent);
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void aRestartInsideATransactionDropsNoRealChange(long seed) {
    SourceHistory history = new SourceHistory(3 * seed, 8);
    Random random = new Random(seed);
    List<LoggedChange> sent = new ArrayList<>();
    for (int next = 0; next < history.changes.size(); next++) {
      sent.add(history.changes.get(next));
      if (random.nextInt(30) == 0) {
        sent.addAll(history.changes.subList(Math.max(0, next - random.nextInt(4)), next + 1));
      }
    }

    assertRightOrReported(history, withNewIds(sent));
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void equalChangesUnderTheIdOfTheirTransactionAreRightOrReported(long seed) {
    SourceHistory history = new SourceHistory(seed, 12);

    assertRightOrReported(
        history,
        history.changes.stream()
            .map(change -> change.withId(change.committed().toString()))
            .toList());
  }

  private static int lastOfTransaction(List<LoggedChange> changes, int place) {
    int last = place;
    while (last + 1 < changes.size()
        && changes.get(last + 1).committed().equals(changes.get(place).committed())) {
      last++;
    }
    return last;
  }

  private static List<LoggedChange> withNewIds(List<LoggedChange> sent) {
    return IntStream.range(0, sent.size())
        .mapToObj(place -> sent.get(place).withId(SourceHistory.idOf(place)))
        .toList();
  }

  private void assertRight(SourceHistory history, List<LoggedChange> arrived) {
    TableUnderTest table = TableUnderTest.merged(warehouse(), history, arrived);
    for (Day day : DAYS) {
      assertThat(table.merged(day).checks()).noneMatch(check -> check.status() == CheckStatus.FAIL);
      assertThat(table.rows(day))
          .as("%s", day)
          .containsExactlyInAnyOrderElementsOf(history.tableAt.get(day));
    }
  }

  /** A day after a reported one is built on it, and is not judged. */
  private void assertRightOrReported(SourceHistory history, List<LoggedChange> arrived) {
    TableUnderTest table = TableUnderTest.merged(warehouse(), history, arrived);
    for (Day day : DAYS) {
      CheckStatus verdict = CheckStatus.worstOf(table.merged(day).checks());
      if (verdict != CheckStatus.PASS) {
        assertThat(table.merged(day).checks())
            .anyMatch(check -> check.status() == verdict && !check.samples().isEmpty());
        return;
      }
      assertThat(table.rows(day))
          .as("%s", day)
          .containsExactlyInAnyOrderElementsOf(history.tableAt.get(day));
    }
  }
}
