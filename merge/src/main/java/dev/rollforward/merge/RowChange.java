package dev.rollforward.merge;

import dev.rollforward.model.Column;
import dev.rollforward.model.CommitTime;
import dev.rollforward.model.Table;
import dev.rollforward.warehouse.Row;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One change, as a row's history shows it. An image has the columns that were sent.
 *
 * @param order its place in the replay
 */
public record RowChange(
    String id,
    CommitTime committed,
    Operation operation,
    Map<Column, @Nullable Object> before,
    Map<Column, @Nullable Object> after,
    String order) {

  /** What a change does to a row. */
  public enum Operation {
    INSERT,
    UPDATE,
    KEY_CHANGE,
    DELETE,
    TRUNCATE;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT).replace('_', ' ');
    }
  }

  static RowChange from(Table table, Row row) {
    Operation operation =
        switch (row.text("optype")) {
          case "I" -> Operation.INSERT;
          case "D" -> Operation.DELETE;
          case "T" -> Operation.TRUNCATE;
          default -> row.flag("moves") ? Operation.KEY_CHANGE : Operation.UPDATE;
        };
    Map<Column, @Nullable Object> before = new LinkedHashMap<>();
    Map<Column, @Nullable Object> after = new LinkedHashMap<>();
    int place = 0;
    for (Column column :
        Stream.concat(table.key().stream(), table.attributes().stream()).toList()) {
      boolean isKey = table.key().contains(column);
      String listed = "," + column.foldedName() + ",";
      Object old = row.values()[place++];
      Object sent = row.values()[place++];
      if (isKey || old != null || row.text("old_nulls").contains(listed)) {
        before.put(column, old);
      }
      if (isKey
          || sent != null
          || row.flag("sends_all")
          || row.text("new_nulls").contains(listed)) {
        after.put(column, sent);
      }
    }
    return new RowChange(
        row.text("record_id"),
        CommitTime.parse(row.text("readtime")),
        operation,
        before,
        after,
        row.text("replay_order"));
  }
}
