package dev.rollforward.merge.check;

import static java.util.Objects.requireNonNull;

import dev.rollforward.model.Check;
import dev.rollforward.model.Column;
import dev.rollforward.model.Table;
import dev.rollforward.warehouse.Row;
import dev.rollforward.warehouse.ValueText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/** Builds a check's summary from its totals. */
final class Findings {
  private final List<String> parts = new ArrayList<>();

  void add(String what, long count) {
    if (count > 0) {
      parts.add(what + ": " + count);
    }
  }

  /**
   * Each row of totals starts with a count for each of its columns. A row can differ in several
   * groups of columns, so the total of several groups is known only as a least number.
   */
  void addMismatches(String what, Map<List<Column>, Row> totalsByGroup) {
    StringJoiner byColumn = new StringJoiner(", ", " (", ")");
    long mismatches = 0;
    for (Map.Entry<List<Column>, Row> group : totalsByGroup.entrySet()) {
      mismatches = Math.max(mismatches, group.getValue().count("mismatches"));
      for (int i = 0; i < group.getKey().size(); i++) {
        long count = ((Number) requireNonNull(group.getValue().values()[i])).longValue();
        if (count > 0) {
          byColumn.add(group.getKey().get(i).name() + " in " + count);
        }
      }
    }
    if (mismatches > 0) {
      parts.add(
          what + ": " + (totalsByGroup.size() > 1 ? "at least " : "") + mismatches + byColumn);
    }
  }

  boolean isEmpty() {
    return parts.isEmpty();
  }

  @Override
  public String toString() {
    return String.join("; ", parts);
  }

  /**
   * The sample must start with the key, then the expected and the found value of each compared
   * column.
   */
  static List<Check.Difference> differences(Table table, List<Column> compared, Row sample) {
    List<Check.Difference> differences = new ArrayList<>();
    int place = table.key().size();
    for (Column column : compared) {
      if (sample.text("differing").contains("," + column.foldedName() + ",")) {
        differences.add(
            new Check.Difference(
                column.name(),
                ValueText.orNull(sample.values()[place]),
                ValueText.orNull(sample.values()[place + 1])));
      }
      place += 2;
    }
    return differences;
  }
}
