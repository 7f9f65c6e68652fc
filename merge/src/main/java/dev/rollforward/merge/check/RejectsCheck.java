package dev.rollforward.merge.check;

import dev.rollforward.model.Check;
import dev.rollforward.model.CheckStatus;
import java.util.List;
import java.util.StringJoiner;

/** No open reject belongs, or may belong, to the day. */
public final class RejectsCheck {
  public static final String NAME = "rejects";

  private RejectsCheck() {}

  /** A load already holds whatever its day's rejects would have changed. */
  public static Check ofLoad() {
    return Check.notChecked(NAME, Check.DAY_IS_A_LOAD);
  }

  /**
   * Judges a day by its open rejects.
   *
   * @param certain those known to be this table's and this day's
   * @param possible those too broken to show their table or their day
   */
  public static Check of(long certain, long possible) {
    if (certain + possible == 0) {
      return new Check(NAME, CheckStatus.PASS, "no open rejects", List.of());
    }
    StringJoiner summary =
        new StringJoiner(" and ", "open rejects: ", ". See: rollforward rejects list");
    if (certain > 0) {
      summary.add(certain + " of this day");
    }
    if (possible > 0) {
      summary.add(possible + " that may belong to this day");
    }
    return new Check(NAME, CheckStatus.FAIL, summary.toString(), List.of());
  }
}
