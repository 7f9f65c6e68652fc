package dev.rollforward.merge.check;

import dev.rollforward.model.Check;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.model.Table;
import dev.rollforward.warehouse.Row;
import java.util.List;
import java.util.Optional;

/**
 * Warns of suspected duplicates: changes that equal an earlier change under another id, but were
 * applied because they may be real.
 */
public final class RepeatsCheck {
  private static final String NAME = "repeats";

  private RepeatsCheck() {}

  /** Empty if there are no suspected duplicates. */
  public static Optional<Check> of(Table table, List<Row> suspected) {
    if (suspected.isEmpty()) {
      return Optional.empty();
    }
    String problem = "same commit time and content as an earlier change";
    String summary = "changes that were applied, but may only have been sent again: ";
    List<Check.Sample> samples =
        suspected.stream()
            .map(row -> new Check.Sample(row.key(table), problem + EventText.origin(row)))
            .toList();
    return Optional.of(
        new Check(NAME, CheckStatus.WARN, summary + suspected.get(0).count("total"), samples));
  }
}
