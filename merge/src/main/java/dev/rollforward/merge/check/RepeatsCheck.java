package dev.rollforward.merge.check;

import dev.rollforward.model.Check;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.model.Table;
import dev.rollforward.warehouse.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * Reports the equal changes of which the log cannot say whether they are real or only sent again.
 */
public final class RepeatsCheck {
  private static final String NAME = "repeats";

  private RepeatsCheck() {}

  /**
   * Empty if there are none.
   *
   * @param suspected changes that equal an earlier change under another id, but were applied
   *     because they may be real
   * @param unordered the number of changes after which an earlier change of their row came again,
   *     under the same id. In A B A, the row ends with A if the second A is real, and with B if it
   *     is not.
   */
  public static Optional<Check> of(
      Table table, List<Row> suspected, long unordered, Supplier<List<Row>> firstUnordered) {
    List<String> findings = new ArrayList<>();
    List<Check.Sample> samples = new ArrayList<>();
    if (unordered > 0) {
      findings.add(
          "changes that were followed by an equal of an earlier change of their row, under the same"
              + " id: "
              + unordered
              + ". It was left out as a duplicate, so the row is wrong if it was real");
      samples.addAll(
          samples(
              table,
              firstUnordered.get(),
              "an earlier change with this id came again after this one"));
    }
    if (!suspected.isEmpty()) {
      findings.add(
          "changes that were applied, but may only have been sent again: "
              + suspected.get(0).count("total"));
      samples.addAll(
          samples(table, suspected, "same commit time and content as an earlier change"));
    }
    CheckStatus status = unordered > 0 ? CheckStatus.FAIL : CheckStatus.WARN;
    return findings.isEmpty()
        ? Optional.empty()
        : Optional.of(new Check(NAME, status, String.join("; ", findings), samples));
  }

  private static List<Check.Sample> samples(Table table, List<Row> changes, String problem) {
    return changes.stream()
        .map(row -> new Check.Sample(row.key(table), problem + EventText.origin(row)))
        .toList();
  }
}
