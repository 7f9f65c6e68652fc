package dev.rollforward.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BusinessCalendarTest {
  @ParameterizedTest
  @CsvSource({
    "UTC, Asia/Shanghai, 2016-12-06",
    "America/New_York, America/New_York, 2016-11-06",
    // Midnight falls in the second pass of a repeated hour, at its start and in its middle.
    "America/New_York, -06:00, 2016-11-06",
    "America/New_York, -06:30, 2016-11-06",
    // Midnight is the very moment of a jump forward.
    "America/New_York, -07:00, 2016-03-13",
    "America/Sao_Paulo, America/Sao_Paulo, 2016-10-16",
    "America/Havana, America/Havana, 2016-11-06"
  })
  void aDaysWindowHoldsExactlyItsCommitTimes(ZoneId source, ZoneId business, LocalDate date) {
    BusinessCalendar calendar = new BusinessCalendar(source, business);
    for (int minute = -1440; minute < 2880; minute++) {
      CommitTime time = new CommitTime(date.atStartOfDay().plusMinutes(minute));
      Day day = calendar.dayOf(time);
      CommitWindow window = calendar.window(day, day);

      assertThat(time).isGreaterThanOrEqualTo(window.start()).isLessThan(window.end());
    }
  }

  @Test
  void theDayEndsInTheBusinessZone() {
    BusinessCalendar calendar = new BusinessCalendar(ZoneOffset.UTC, ZoneId.of("Asia/Shanghai"));

    assertThat(calendar.dayOf(CommitTime.parse("2016-12-06 15:59:59.999999")))
        .hasToString("20161206");
    assertThat(calendar.dayOf(CommitTime.parse("2016-12-06 16:00:00"))).hasToString("20161207");
  }
}
