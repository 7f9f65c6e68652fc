package dev.rollforward.pipeline;

import dev.rollforward.model.Check;
import dev.rollforward.model.CheckStatus;
import java.util.List;

/** Failed checks for a day that is missing or out of date, so that reports can say why. */
public final class FailedChecks {
  public static final String MERGE = "merge";

  private FailedChecks() {}

  /** The day could not be merged, or is stale. */
  public static Check merge(String reason) {
    return new Check(MERGE, CheckStatus.FAIL, reason, List.of());
  }

  /** The day's changes could not all be read. */
  public static Check sources(String reason) {
    return new Check("sources", CheckStatus.FAIL, reason, List.of());
  }
}
