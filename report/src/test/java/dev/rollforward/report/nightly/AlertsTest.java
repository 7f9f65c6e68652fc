package dev.rollforward.report.nightly;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollforward.ledger.JobStatus;
import dev.rollforward.model.Day;
import dev.rollforward.model.Fingerprint;
import dev.rollforward.pipeline.FailedChecks;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AlertsTest {
  private static final Day DUE = Day.parse("20161209");

  @ParameterizedTest(name = "{0} for {1}, built {2}, late {3}")
  @CsvSource(
      textBlock =
          """
          # job,    its day,  built, late,  alert,   night is over
          ,         ,         false, false, ,        false
          ,         ,         false, true,  late,    true
          ,         ,         true,  true,  ,        true
          DONE,     20161208, false, false, ,        false
          DONE,     20161208, true,  true,  late,    true
          DONE,     20161209, true,  true,  ,        true
          WAITING,  20161209, false, false, ,        false
          WAITING,  20161209, false, true,  late,    true
          RETRYING, 20161209, false, true,  late,    true
          RETRYING, 20161209, true,  false, ,        false
          RETRYING, 20161209, true,  true,  ,        true
          FAILED,   20161209, true,  false, failed,  true
          REFUSED,  20161209, false, false, refused, true
          """)
  void aTableRaisesAnAlertWhenItFailsOrIsLate(
      JobStatus.State state,
      String day,
      boolean isBuilt,
      boolean isLate,
      String kind,
      boolean nightIsOver) {
    JobStatus job =
        state == null ? null : new JobStatus(state, Day.parse(day), Day.parse(day), "why");
    Alerts alerts =
        new Alerts(
            List.of(new Alerts.TableProgress("orders", isBuilt, job, Map.of())),
            DUE,
            unused -> isLate,
            true);

    assertThat(alerts.of("orders"))
        .map(Alerts.Alert::kind)
        .isEqualTo(Stream.ofNullable(kind).toList());
    assertThat(alerts.nightIsOver()).isEqualTo(nightIsOver);
  }

  @Test
  void aSourceRaisesAnAlertOnlyOnceItHasFailed() {
    assertThat(withSource(JobStatus.State.RETRYING, "down").fingerprint()).isEmpty();
    assertThat(withSource(JobStatus.State.FAILED, "down").of("orders"))
        .map(Alerts.Alert::check)
        .containsExactly(FailedChecks.sources("down"));
  }

  @Test
  void anotherMessageIsStillTheSameAlert() {
    assertThat(withSource(JobStatus.State.FAILED, "down").fingerprint())
        .isEqualTo(withSource(JobStatus.State.FAILED, "still down").fingerprint())
        .isEqualTo(Fingerprint.of(List.of("orders[folder inbox]")));
  }

  @Test
  void aRefusalShowsNoRowWhereTheSettingsForbidIt() {
    JobStatus refused = new JobStatus(JobStatus.State.REFUSED, DUE, DUE, "oid=7 is ambiguous");
    Alerts alerts =
        new Alerts(
            List.of(new Alerts.TableProgress("orders", false, refused, Map.of())),
            DUE,
            unused -> false,
            false);

    assertThat(alerts.of("orders").get(0).check().summary())
        .contains("refused")
        .doesNotContain("oid=7");
  }

  private static Alerts withSource(JobStatus.State state, String message) {
    return new Alerts(
        List.of(
            new Alerts.TableProgress(
                "orders",
                true,
                null,
                Map.of("folder inbox", new JobStatus(state, DUE, DUE, message)))),
        DUE,
        unused -> false,
        true);
  }
}
