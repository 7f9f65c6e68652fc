package dev.rollforward.model;

import java.util.Collection;
import java.util.Comparator;
import java.util.stream.Stream;

/**
 * The status of a check, in order from best to worst. A check that had nothing to compare is "not
 * checked", never a pass.
 */
public enum CheckStatus {
  NOT_CHECKED("not-checked"),
  PASS("pass"),
  WARN("warn"),
  FAIL("fail");

  /** The spelling in the ledger and in JSON output. It must never change. */
  private final String storedName;

  CheckStatus(String storedName) {
    this.storedName = storedName;
  }

  public static CheckStatus parse(String text) {
    return Stream.of(values())
        .filter(status -> status.storedName.equals(text))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("'" + text + "' is not a check status"));
  }

  /** Returns the verdict, which is the worst status among the checks. */
  public static CheckStatus worstOf(Collection<Check> checks) {
    return checks.stream().map(Check::status).max(Comparator.naturalOrder()).orElse(NOT_CHECKED);
  }

  @Override
  public String toString() {
    return storedName;
  }
}
