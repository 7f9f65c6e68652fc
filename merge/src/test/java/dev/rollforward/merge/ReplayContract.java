package dev.rollforward.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollforward.merge.check.RowBalance;
import dev.rollforward.model.Check;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.model.Day;
import dev.rollforward.warehouse.Warehouse;
import java.util.Collections;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * On any warehouse, the SQL equals a row-by-row replay of random histories. {@code
 * -Dhistories=1000} draws more of them.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class ReplayContract {
  abstract Warehouse warehouse();

  abstract int defaultHistories();

  LongStream seeds() {
    return LongStream.rangeClosed(1, Integer.getInteger("histories", defaultHistories()));
  }

  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void everyDayEqualsTheReplay(long seed) {
    RandomHistory history = new RandomHistory(seed);
    TableUnderTest table = new TableUnderTest(warehouse(), history.columns, history.keyColumns);
    table.load(history.load);
    int onTime = history.changes.size() * 4 / 5;

    table.log(history.changes.subList(0, onTime));
    assertDays(table, history, history.changes.subList(0, onTime), 1);

    table.log(history.changes.subList(onTime, history.changes.size()));
    for (Day day : assertDays(table, history, history.changes, RandomHistory.DAYS)) {
      MergedDay merged = table.merged(day);
      List<LoggedChange> records =
          history.changes.stream()
              .filter(c -> c.committed().toLocalDate().equals(day.date()))
              .toList();
      List<Character> operations =
          records.stream().distinct().map(LoggedChange::operation).toList();
      assertThat(merged.counts().inserts()).isEqualTo(Collections.frequency(operations, 'I'));
      assertThat(merged.counts().updates()).isEqualTo(Collections.frequency(operations, 'U'));
      assertThat(merged.counts().deletes()).isEqualTo(Collections.frequency(operations, 'D'));
      assertThat(merged.counts().duplicates()).isEqualTo(records.size() - operations.size());
      Check balance = table.check(day, RowBalance.NAME);
      if (history.healthy) {
        assertThat(balance.status()).as("%s", merged).isEqualTo(CheckStatus.PASS);
      } else if (balance.status() == CheckStatus.FAIL) {
        assertThat(balance.samples()).isNotEmpty();
      }
    }
  }

  private static List<Day> assertDays(
      TableUnderTest table, RandomHistory history, List<LoggedChange> arrived, int days) {
    List<Day> merged =
        Stream.iterate(TableUnderTest.LOAD_DAY.next(), Day::next).limit(days).toList();
    table.mergeThrough(merged.get(days - 1));
    for (Day day : merged) {
      List<List<Object>> expected = Replay.rowsAt(table.table(), history.load, arrived, day.date());
      assertThat(table.rows(day)).as("%s", day).containsExactlyInAnyOrderElementsOf(expected);
      assertThat(table.merged(day).counts().rowsAfter()).isEqualTo(expected.size());
    }
    return merged;
  }
}
