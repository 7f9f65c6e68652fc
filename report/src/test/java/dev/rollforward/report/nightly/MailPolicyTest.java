package dev.rollforward.report.nightly;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MailPolicyTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      textBlock =
          """
          the night is still going on,        ,               CRON_FIRED
          the night is over,                  NIGHTLY,        NIGHT_OVER
          the nightly report is not delayed,  NIGHTLY,        NIGHT_OVER RECENTLY_SENT
          merges are still running,           ,               NIGHT_OVER MERGES_RUNNING HAS_ALERTS ALERTS_CHANGED
          merges run past the deadline,       NIGHTLY,        NIGHT_OVER MERGES_RUNNING PAST_DEADLINE
          nothing has happened since,         ,               NIGHT_OVER NIGHT_REPORTED CRON_FIRED
          an alert before the night is over,  ALERTS_CHANGED, HAS_ALERTS ALERTS_CHANGED
          a recovery before the night is over,,               ALERTS_CHANGED
          a recovery after the report,        ALERTS_CHANGED, NIGHT_REPORTED ALERTS_CHANGED
          an alert that was already told,     ,               NIGHT_REPORTED HAS_ALERTS
          an alert soon after a mail,         ,               NIGHT_REPORTED HAS_ALERTS ALERTS_CHANGED RECENTLY_SENT
          the same at a cron time,            ALERTS_CHANGED, NIGHT_REPORTED HAS_ALERTS ALERTS_CHANGED RECENTLY_SENT CRON_FIRED
          a rebuild that passes,              ,               NIGHT_REPORTED UNREPORTED_DAY
          the same at a cron time,            REBUILD,        NIGHT_REPORTED UNREPORTED_DAY CRON_FIRED
          a rebuild that fails,               REBUILD,        NIGHT_REPORTED UNREPORTED_DAY UNREPORTED_FAILURE
          the same soon after a mail,         ,               NIGHT_REPORTED UNREPORTED_DAY UNREPORTED_FAILURE RECENTLY_SENT
          the same while more is rebuilt,     ,               NIGHT_REPORTED UNREPORTED_DAY UNREPORTED_FAILURE MERGES_RUNNING PAST_DEADLINE
          the same before the night is over,  ,               UNREPORTED_DAY UNREPORTED_FAILURE
          """)
  void aReportIsSentOnlyForAReason(String situation, MailPolicy.Reason expected, String facts) {
    Set<MailPolicy.Fact> known =
        Stream.of(facts.split(" ", -1)).map(MailPolicy.Fact::valueOf).collect(toSet());

    assertThat(MailPolicy.reasonToSend(known))
        .as(situation)
        .isEqualTo(Optional.ofNullable(expected));
  }
}
