package dev.rollforward.merge.check;

import static java.util.Objects.requireNonNull;

import dev.rollforward.model.Check;
import dev.rollforward.model.Column;
import dev.rollforward.model.Table;
import dev.rollforward.warehouse.Row;
import dev.rollforward.warehouse.ValueText;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/**
 * Builds a check's summary from a row of totals. That row starts with a count for each non-key
 * column.
 */
final class Findings {
  private final Table table;
  private final Row totals;
  private final List<String> parts = new ArrayList<>();

  Findings(Table table, Row totals) {
    this.table = table;
    this.totals = totals;
  }

  void add(String what, String total) {
    if (totals.count(total) > 0) {
      parts.add(what + ": " + totals.count(total));
    }
  }

  void addMismatches(String what) {
    if (totals.count("mismatches") == 0) {
      return;
    }
    StringJoiner byColumn = new StringJoiner(", ", " (", ")");
    List<Column> attributes = table.attributes();
    for (int i = 0; i < attributes.size(); i++) {
      long count = ((Number) requireNonNull(totals.values()[i])).longValue();
      if (count > 0) {
        byColumn.add(attributes.get(i).name() + " in " + count);
      }
    }
    parts.add(what + ": " + totals.count("mismatches") + byColumn);
  }

  boolean isEmpty() {
    return parts.isEmpty();
  }

  @Override
  public String toString() {
    return String.join("; ", parts);
  }

  /**
   * The sample must start with the key, then the expected and the found value of each other column.
   */
  static List<Check.Difference> differences(Table table, Row sample) {
    List<Check.Difference> differences = new ArrayList<>();
    int place = table.key().size();
    for (Column column : table.attributes()) {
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
