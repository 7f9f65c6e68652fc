package dev.rollforward.merge.check;

import dev.rollforward.model.Check;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.model.Table;
import dev.rollforward.warehouse.Row;
import java.util.List;
import java.util.Optional;

/** Names the copies under a new id that could as well be real changes, and so were applied. */
public final class RepeatsCheck {
  private static final String NAME = "repeats";

  private RepeatsCheck() {}

  /** Empty if there is no such copy. */
  public static Optional<Check> of(Table table, List<Row> doubtful) {
    return doubtful.stream()
        .findFirst()
        .map(
            first ->
                new Check(
                    NAME,
                    CheckStatus.WARN,
                    "changes that were applied, but may only have been sent again: "
                        + first.count("total"),
                    doubtful.stream()
                        .map(
                            row ->
                                new Check.Sample(
                                    row.key(table),
                                    "same commit time and content as an earlier change"
                                        + EventText.origin(row)))
                        .toList()));
  }
}
