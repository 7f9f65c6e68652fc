package dev.rollforward.scheduler;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollforward.model.Day;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CronScheduleTest {
  private static final ZoneId ZONE = ZoneId.of("America/New_York");

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      textBlock =
          """
          at the start,                  0 30 1 * * ?,   12-10T00:10, 12-10T00:10, 20161209
          just before the cron time,     0 30 1 * * ?,   12-10T09:00, 12-11T01:29, 20161209
          at the cron time,              0 30 1 * * ?,   12-10T09:00, 12-11T01:30, 20161210
          a cron time at midnight,       0 0 0 * * ?,    12-10T09:00, 12-11T00:00, 20161210
          before a weekly cron time,     0 0 3 ? * MON,  12-06T09:00, 12-11T23:00, 20161205
          at a weekly cron time,         0 0 3 ? * MON,  12-06T09:00, 12-12T03:00, 20161211
          before a skipped time comes,   0 30 2 * * ?,   03-12T12:00, 03-13T03:29, 20160311
          a skipped time an hour later,  0 30 2 * * ?,   03-12T12:00, 03-13T03:30, 20160312
          """)
  void aDayIsDueAtTheStartOrAtItsCronTime(
      String situation, String cron, String started, String now, String due) {
    assertThat(schedule(cron).dueDay(at(started), at(now))).as(situation).isEqualTo(Day.parse(due));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      textBlock =
          """
          a running service,                  12-09T09:00, 12-10T04:30
          started before the cron time,       12-10T00:10, 12-10T03:10
          started after the cron time,        12-10T02:00, 12-10T04:30
          started after the deadline,         12-10T09:00, 12-10T09:10
          """)
  void aDayIsLateAtItsDeadline(String situation, String started, String firstLate) {
    CronSchedule schedule = schedule(CronSchedule.DEFAULT);
    Day day = Day.parse("20161209");

    assertThat(schedule.isLate(day, at(started), at(firstLate).minusSeconds(1)))
        .as(situation)
        .isFalse();
    assertThat(schedule.isLate(day, at(started), at(firstLate))).as(situation).isTrue();
  }

  @Test
  void statusCountsTheDeadlineFromTheCronTime() {
    assertThat(schedule(CronSchedule.DEFAULT).overdueDay(at("12-10T04:29")))
        .contains(Day.parse("20161208"));
    assertThat(schedule(CronSchedule.DEFAULT).overdueDay(at("12-10T04:30")))
        .contains(Day.parse("20161209"));
  }

  @Test
  void anExpressionThatIsWrongOrOverIsFound() {
    assertThatThrownBy(() -> CronSchedule.check("30 1 * * *"))
        .hasMessageContaining("is not a cron expression");
    assertThatThrownBy(() -> CronSchedule.check("0 0 0 30 2 ?"))
        .hasMessageContaining("never comes");
    assertThat(schedule("0 0 3 * * ? 2015").firesAfter(at("12-10T00:00"))).isFalse();
  }

  private static CronSchedule schedule(String cron) {
    return new CronSchedule(
        new ScheduleSettings(
            true,
            cron,
            ZONE,
            Duration.ofHours(3),
            Duration.ofSeconds(5),
            Duration.ofMinutes(5),
            2));
  }

  private static Instant at(String time) {
    return LocalDateTime.parse("2016-" + time).atZone(ZONE).toInstant();
  }
}
