package dev.rollforward.model;

import static java.util.Objects.requireNonNull;

import java.util.function.Supplier;

/**
 * The result of one test of the set-up. If the test failed, the message says how to fix the
 * problem.
 */
public record Diagnosis(String subject, CheckStatus status, String message) {
  public Diagnosis(String subject, boolean ok, String message) {
    this(subject, ok ? CheckStatus.PASS : CheckStatus.FAIL, message);
  }

  /** Runs a test, which either returns what it found or throws with the problem and its fix. */
  public static Diagnosis of(String subject, Supplier<String> test) {
    try {
      return new Diagnosis(subject, CheckStatus.PASS, test.get());
    } catch (RollforwardException e) {
      return new Diagnosis(subject, CheckStatus.FAIL, requireNonNull(e.getMessage()));
    }
  }

  public boolean failed() {
    return status == CheckStatus.FAIL;
  }
}
