package dev.rollforward.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollforward.model.CommitTime;
import dev.rollforward.model.Day;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartitionStatisticsTest {
  private static final Day DAY = Day.parse("20161206");
  private static final CommitTime LAST_TIME = CommitTime.parse("2016-12-06 23:30:00");

  /**
   * Each step is one read of the partition, or its drop. "5@10" is five records, of which the first
   * was committed at 10:00 and has the id 10. The last column is how many records a lost day ever
   * held, and is empty if nothing is lost.
   */
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          a first read                            | 5@10                |
          a partition that grows                  | 5@10 8@10           |
          a late change with an earlier time      | 5@10 6@09           |
          fewer records                           | 5@10 3@10           | 5
          an expired partition                    | 5@10 empty          | 5
          more records, but the first is gone     | 5@10 9@11           | 5
          a drop                                  | 5@10 drop           | 5
          a drop that did not happen              | 5@10 drop 5@10      |
          late changes after a drop               | 5@10 drop 2@20 3@20 | 8
          more late changes than were lost        | 5@10 drop 9@20      | 14
          late changes that are dropped in turn   | 5@10 drop 2@20 drop | 7
          a part of the log is ingested again     | 5@10 empty 4@10     | 9
          the whole log is ingested again         | 5@10 empty 5@10     |
          a change after an empty partition drops | drop 2@20           | 2
          """)
  void aPartitionIsLostUntilItHoldsItsRecordsAgain(String story, String steps, Long everHeld) {
    PartitionStatistics statistics = PartitionStatistics.NONE;
    for (String step : steps.split(" ", -1)) {
      statistics =
          step.equals("drop")
              ? statistics.emptied()
              : statistics.next(step, "settings", read(step));
    }

    assertThat(statistics.lostDays(DAY))
        .as(story)
        .isEqualTo(everHeld == null ? Map.of() : Map.of(DAY, everHeld));
  }

  @Test
  void aLostPartitionNamesEveryDayThatItHeld() {
    Map<Day, CommitRange> twoDays = Map.of(DAY, range(5, "10"), DAY.next(), range(2, "23"));
    PartitionStatistics lost = PartitionStatistics.NONE.next("1", "settings", twoDays).emptied();

    assertThat(lost.lostDays(DAY)).isEqualTo(Map.of(DAY, 5L, DAY.next(), 2L));
  }

  @ParameterizedTest
  @CsvSource({
    "23:30, 10, 99, settings, false",
    "23:29, 10, 99, settings, true",
    "23:30, 11, 99, settings, true",
    "23:30, 10, 98, settings, true",
    "23:30, 11, 98, other settings, false"
  })
  void repeatsDoNotStandInForTheFirstOrTheLastRecord(
      String lastTime, int lowestId, int highestId, String settings, boolean isLost) {
    CommitRange whole = range(5, "10");
    CommitRange now =
        new CommitRange(
            5,
            whole.firstTime(),
            CommitTime.parse("2016-12-06 " + lastTime + ":00"),
            "000" + lowestId,
            "000" + highestId);

    PartitionStatistics statistics =
        PartitionStatistics.NONE
            .next("1", "settings", Map.of(DAY, whole))
            .next("2", settings, Map.of(DAY, now));

    assertThat(statistics.lostDays(DAY).containsKey(DAY)).isEqualTo(isLost);
  }

  private static Map<Day, CommitRange> read(String step) {
    String[] parts = step.split("@", -1);
    return step.equals("empty") ? Map.of() : Map.of(DAY, range(Long.parseLong(parts[0]), parts[1]));
  }

  private static CommitRange range(long records, String hour) {
    CommitTime time = CommitTime.parse("2016-12-06 " + hour + ":00:00");
    return new CommitRange(records, time, LAST_TIME, "000" + hour, "00099");
  }
}
