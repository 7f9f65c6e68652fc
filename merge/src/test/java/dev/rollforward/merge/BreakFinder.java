package dev.rollforward.merge;

import dev.rollforward.model.Column;
import dev.rollforward.model.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Finds the changes that do not fit their rows, one change at a time. It shares no code with the
 * SQL.
 */
final class BreakFinder {
  private final List<String> columns;
  private final List<String> key;

  /** A row leaves out the columns whose values are unknown. */
  private final Map<List<Object>, Map<String, Object>> rows = new HashMap<>();

  private final List<String> ids = new ArrayList<>();

  private BreakFinder(Table table) {
    this.columns = table.columns().stream().map(Column::name).toList();
    this.key = table.key().stream().map(Column::name).toList();
  }

  /** The ids of a day's changes, since its last truncate, that do not fit the rows. */
  static List<String> among(Table table, List<List<Object>> yesterday, List<LoggedChange> changes) {
    BreakFinder breaks = new BreakFinder(table);
    for (List<Object> values : yesterday) {
      Map<String, Object> row = new HashMap<>();
      breaks.columns.forEach(column -> row.put(column, values.get(row.size())));
      breaks.rows.put(breaks.keyOf(row), row);
    }
    changes.forEach(breaks::apply);
    return breaks.ids;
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
      Map<String, Object> previous = rows.remove(keyOf(change.before()));
      fits = previous != null && agrees(change.before(), previous);
      row.putAll(previous == null ? Map.of() : previous);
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
