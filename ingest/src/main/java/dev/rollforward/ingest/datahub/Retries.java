package dev.rollforward.ingest.datahub;

import com.aliyun.datahub.client.exception.DatahubClientException;
import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import dev.failsafe.RetryPolicyBuilder;
import dev.failsafe.function.CheckedBiPredicate;
import dev.failsafe.function.CheckedSupplier;
import dev.rollforward.model.RollforwardException;
import java.time.Duration;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Repeats a step against DataHub, with pauses that double, until a time limit has passed. */
record Retries(Duration limit) {
  private static final Logger LOG = LoggerFactory.getLogger(Retries.class);
  private static final Duration FIRST_PAUSE = Duration.ofMillis(200);
  private static final Duration LONGEST_PAUSE = Duration.ofSeconds(15);

  /**
   * Repeats a request while it fails with a transient error. At the limit, throws the last error.
   */
  <T> T onTransientError(CheckedSupplier<T> request) {
    return run(
        request,
        (reply, error) ->
            error instanceof DatahubClientException sdkError
                && DataHubErrors.isTransient(sdkError));
  }

  /** Repeats a step until its result passes a test. At the limit, returns the last result. */
  <T> T until(Predicate<T> isDone, CheckedSupplier<T> step) {
    return run(step, (result, error) -> error == null && !isDone.test(result));
  }

  <T> RetryPolicyBuilder<T> policy() {
    RetryPolicyBuilder<T> policy =
        RetryPolicy.<T>builder()
            .withBackoff(FIRST_PAUSE, LONGEST_PAUSE)
            .onRetry(
                retry ->
                    LOG.debug(
                        "Trying DataHub again after attempt {}: {}",
                        retry.getAttemptCount(),
                        retry.getLastException() instanceof DatahubClientException error
                            ? DataHubErrors.codeAndStatusOf(error)
                            : "not ready yet"));
    // Failsafe refuses a limit that leaves no time for the first pause, such as retry-for: 0s.
    return limit.compareTo(FIRST_PAUSE) > 0
        ? policy.withMaxRetries(-1).withMaxDuration(limit)
        : policy.withMaxRetries(0);
  }

  private <T> T run(CheckedSupplier<T> step, CheckedBiPredicate<T, Throwable> shouldRepeat) {
    try {
      return Failsafe.with(this.<T>policy().handleIf(shouldRepeat).build()).get(step);
    } catch (FailsafeException e) {
      // No step throws a checked exception, so a pause was interrupted.
      throw new RollforwardException(
          "Cannot wait for DataHub: the command was interrupted. Run it again.", e);
    }
  }
}
