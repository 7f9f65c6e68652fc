package dev.rollforward.model;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;

/** From best to worst. A check with nothing to compare is not checked, and never a pass. */
public enum CheckStatus {
  NOT_CHECKED,
  PASS,
  WARN,
  FAIL;

  public static CheckStatus parse(String text) {
    return valueOf(text.toUpperCase(Locale.ROOT).replace('-', '_'));
  }

  /** The verdict over several checks. */
  public static CheckStatus worstOf(Collection<Check> checks) {
    return checks.stream().map(Check::status).max(Comparator.naturalOrder()).orElse(NOT_CHECKED);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }
}
