package dev.rollforward.scheduler;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollforward.ledger.JobStatus;
import dev.rollforward.model.Day;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BackoffTest {
  @ParameterizedTest
  @CsvSource({
    "1, 15, RETRYING",
    "2, 30, RETRYING",
    "3, 60, RETRYING",
    "4, 120, FAILED",
    "7, 960, FAILED",
    "8, 1800, FAILED",
    "1000, 1800, FAILED"
  })
  void pausesDoubleAndTheFourthFailureIsAnAlert(int failures, long seconds, JobStatus.State state) {
    assertThat(Backoff.after(failures)).hasSeconds(seconds);
    assertThat(Backoff.stateAfter(failures, null)).isEqualTo(state);
  }

  @Test
  void aJobThatHadFailedBeforeARestartStaysFailed() {
    Day day = Day.parse("20161209");

    assertThat(Backoff.stateAfter(1, new JobStatus(JobStatus.State.FAILED, day, day, "down")))
        .isEqualTo(JobStatus.State.FAILED);
  }
}
