package dev.rollforward.merge.check;

import dev.rollforward.model.Check;
import dev.rollforward.model.CheckStatus;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Checks that no open reject belongs, or may belong, to the day. */
public final class RejectsCheck {
  public static final String NAME = "rejects";

  private RejectsCheck() {}

  /** Rejects do not matter on a load's day, because the load already holds their changes. */
  public static Check ofLoad() {
    return Check.notChecked(NAME, Check.DAY_IS_A_LOAD);
  }

  /**
   * Checks a day.
   *
   * @param certain the number of open rejects that belong to this table and this day
   * @param possible the number of open rejects whose table or day cannot be read
   * @param causes a line for each of their most frequent causes
   */
  public static Check of(long certain, long possible, List<String> causes) {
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
    return new Check(
        NAME,
        CheckStatus.FAIL,
        summary.toString(),
        causes.stream().map(cause -> new Check.Sample(Map.of(), cause)).toList());
  }
}
