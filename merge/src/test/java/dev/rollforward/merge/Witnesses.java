package dev.rollforward.merge;

import dev.rollforward.model.Column;
import dev.rollforward.model.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Finds, one change at a time, the changes that show a loss. It shares no code with the SQL. */
final class Witnesses {
  private final List<String> columns;
  private final List<String> key;

  /** A row lacks the columns that nothing is known of. */
  private final Map<List<Object>, Map<String, Object>> rows = new HashMap<>();

  private final List<String> ids = new ArrayList<>();

  private Witnesses(Table table) {
    this.columns = table.columns().stream().map(Column::name).toList();
    this.key = table.key().stream().map(Column::name).toList();
  }

  /** The ids of a day's changes, since its last truncate, that do not fit the rows. */
  static List<String> among(Table table, List<List<Object>> yesterday, List<LoggedChange> changes) {
    Witnesses witnesses = new Witnesses(table);
    for (List<Object> values : yesterday) {
      Map<String, Object> row = new HashMap<>();
      witnesses.columns.forEach(column -> row.put(column, values.get(row.size())));
      witnesses.rows.put(witnesses.keyOf(row), row);
    }
    changes.forEach(witnesses::apply);
    return witnesses.ids;
  }

  private void apply(LoggedChange change) {
    if (change.operation() == 'T') {
      rows.clear();
      ids.clear();
      return;
    }
    Map<String, Object> row = new HashMap<>();
    boolean fits = true;
    if (change.operation() == 'I') {
      columns.forEach(column -> row.put(column, null));
    } else {
      Map<String, Object> stood = rows.remove(keyOf(change.before()));
      fits = stood != null && agrees(change.before(), stood);
      row.putAll(stood == null ? Map.of() : stood);
    }
    if (change.operation() != 'D') {
      row.putAll(change.after());
      fits &= rows.put(keyOf(row), row) == null;
    }
    if (!fits) {
      ids.add(change.id());
    }
  }

  private static boolean agrees(Map<String, Object> before, Map<String, Object> row) {
    return before.keySet().stream()
        .filter(row::containsKey)
        .allMatch(column -> Objects.equals(before.get(column), row.get(column)));
  }

  private List<Object> keyOf(Map<String, Object> image) {
    return key.stream().map(image::get).toList();
  }
}
