package dev.rollforward.merge;

import dev.rollforward.model.Column;
import dev.rollforward.model.Table;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The merge rule in its simplest form: it applies one change at a time to a map. It shares no code
 * with the SQL.
 */
final class Replay {
  private final List<String> columns;
  private final List<String> key;
  private final Map<List<Object>, Map<String, Object>> rows = new HashMap<>();

  private Replay(List<String> columns, List<String> key) {
    this.columns = columns;
    this.key = key;
  }

  /** The rows at the end of a day, from the changes in the order in which they arrived. */
  static List<List<Object>> rowsAt(
      Table table, List<List<Object>> load, List<LoggedChange> arrived, LocalDate day) {
    Replay replay =
        new Replay(
            table.columns().stream().map(Column::name).toList(),
            table.key().stream().map(Column::name).toList());
    load.forEach(replay::load);
    arrived.stream()
        .distinct()
        .filter(change -> !change.committed().toLocalDate().isAfter(day))
        .sorted(Comparator.comparing(LoggedChange::id))
        .forEachOrdered(replay::apply);
    return replay.rows.values().stream()
        .map(row -> replay.columns.stream().map(row::get).toList())
        .toList();
  }

  private void load(List<Object> values) {
    Map<String, Object> row = new HashMap<>();
    for (int i = 0; i < values.size(); i++) {
      row.put(columns.get(i), values.get(i));
    }
    put(row);
  }

  private void apply(LoggedChange change) {
    switch (change.operation()) {
      case 'T' -> rows.clear();
      case 'I' -> put(new HashMap<>(change.after()));
      case 'D' -> rows.remove(oldKey(change));
      default -> {
        List<Object> oldKey = oldKey(change);
        Map<String, Object> row = Objects.requireNonNullElseGet(rows.remove(oldKey), HashMap::new);
        for (int i = 0; i < key.size(); i++) {
          row.put(key.get(i), oldKey.get(i));
        }
        row.putAll(change.after());
        put(row);
      }
    }
  }

  private List<Object> oldKey(LoggedChange change) {
    return key.stream()
        .map(
            name ->
                (change.before().containsKey(name) ? change.before() : change.after()).get(name))
        .toList();
  }

  private void put(Map<String, Object> row) {
    rows.put(key.stream().map(row::get).toList(), row);
  }
}
