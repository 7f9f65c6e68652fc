package dev.rollforward.ingest.datahub;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.aliyun.datahub.client.exception.DatahubClientException;
import dev.failsafe.RetryPolicyConfig;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class RetriesTest {
  private final Retries retries = new Retries(Duration.ofMinutes(5));
  private final AtomicInteger attempts = new AtomicInteger();

  @Test
  void pausesDoubleUpTo15SecondsUntilTheLimit() {
    RetryPolicyConfig<Object> policy = retries.policy().build().getConfig();

    assertThat(policy.getDelay()).hasMillis(200);
    assertThat(policy.getDelayFactor()).isEqualTo(2);
    assertThat(policy.getMaxDelay()).hasSeconds(15);
    assertThat(policy.getMaxDuration()).hasMinutes(5);
    assertThat(policy.getMaxRetries()).isEqualTo(-1);
  }

  @Test
  void aTransientErrorIsRetried() {
    assertThat(retries.onTransientError(() -> failOnce("LimitExceeded"))).isEqualTo(2);
  }

  @Test
  void anyOtherErrorIsThrownAtOnce() {
    assertThatThrownBy(() -> retries.onTransientError(() -> failOnce("NoPermission")))
        .isInstanceOf(DatahubClientException.class);
    assertThat(attempts).hasValue(1);
  }

  @Test
  void anErrorEndsTheWaitForAResult() {
    assertThatThrownBy(() -> retries.until(result -> false, () -> failOnce("LimitExceeded")))
        .isInstanceOf(DatahubClientException.class);
    assertThat(attempts).hasValue(1);
  }

  @Test
  void theLimitEndsTheRetriesWithTheLastResult() {
    assertThat(new Retries(Duration.ZERO).until(result -> false, attempts::incrementAndGet))
        .isOne();
    assertThat(
            new Retries(Duration.ofMillis(300)).until(result -> false, attempts::incrementAndGet))
        .isEqualTo(attempts.get());
  }

  @Test
  void anInterruptEndsThePauseAndStaysSet() {
    Thread.currentThread().interrupt();

    assertThatThrownBy(() -> retries.until(result -> false, attempts::incrementAndGet))
        .hasMessageContaining("interrupted");
    assertThat(Thread.interrupted()).isTrue();
  }

  private int failOnce(String code) {
    if (attempts.incrementAndGet() == 1) {
      throw new DatahubClientException(400, "request", "trace", code, "refused");
    }
    return attempts.get();
  }
}
