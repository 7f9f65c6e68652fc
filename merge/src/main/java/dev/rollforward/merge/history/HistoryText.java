package dev.rollforward.merge.history;

import static java.util.stream.Collectors.joining;

import dev.rollforward.model.Column;
import dev.rollforward.model.Day;
import dev.rollforward.model.RecordIdText;
import dev.rollforward.model.SafeText;
import dev.rollforward.model.Table;
import dev.rollforward.warehouse.ValueText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Writes a row's history as lines for a terminal. */
public final class HistoryText {
  private HistoryText() {}

  /** The last line shows the row in the newest snapshot, or that there is none. */
  public static List<String> of(
      RowReplay replay, Day newest, @Nullable Map<Column, @Nullable Object> present) {
    Table table = replay.table();
    List<String> lines =
        new ArrayList<>(List.of(table.name() + " " + listed(table.key(), replay.key())));
    Map<Column, @Nullable Object> loaded = replay.history().loaded();
    if (loaded != null) {
      String source = replay.origin().table().equals(table.base()) ? "load" : "snapshot";
      lines.add(
          "%s of %s: %s".formatted(source, replay.origin().day(), listed(table.columns(), loaded)));
    } else if (!replay.history().isComplete()) {
      lines.add("Earlier changes are left out. Raise --limit to see them.");
    }
    List<RowReplay.Step> steps = replay.steps();
    for (RowReplay.Step step : steps) {
      RowChange change = step.change();
      lines.add(
          "%s  id %s  %s%s"
              .formatted(
                  change.committed(),
                  RecordIdText.of(change.id()),
                  change.operation(),
                  effect(table, step)));
      step.misfits().forEach(misfit -> lines.add("  ! " + misfit));
    }
    if (steps.isEmpty()) {
      lines.add("No change under this key after %s.".formatted(replay.origin().day()));
    }
    lines.add(
        "snapshot of %s: %s"
            .formatted(newest, present == null ? "no such row" : listed(table.columns(), present)));
    return lines;
  }

  static String shown(@Nullable Object value) {
    if (value == null) {
      return "NULL";
    }
    String text = SafeText.excerpt(ValueText.of(value));
    return value instanceof String ? "'" + text + "'" : text;
  }

  private static String effect(Table table, RowReplay.Step step) {
    RowChange change = step.change();
    return switch (change.operation()) {
      case TRUNCATE, DELETE -> "";
      case INSERT -> ": " + listed(table.columns(), change.after());
      case UPDATE, KEY_CHANGE -> {
        Map<Column, @Nullable Object> before = new HashMap<>(change.before());
        before.putAll(step.previous());
        StringJoiner changed = new StringJoiner(", ", ": ", "").setEmptyValue(": no value changed");
        for (Column column : table.columns()) {
          Object value = change.after().get(column);
          boolean isKnown = before.containsKey(column);
          if (change.after().containsKey(column)
              && !(isKnown && Objects.deepEquals(before.get(column), value))) {
            changed.add(
                "%s %s -> %s"
                    .formatted(
                        column.name(), isKnown ? shown(before.get(column)) : "?", shown(value)));
          }
        }
        yield changed.toString();
      }
    };
  }

  private static String listed(List<Column> columns, Map<Column, @Nullable Object> values) {
    return columns.stream()
        .map(column -> column.name() + "=" + shown(values.get(column)))
        .collect(joining(", "));
  }
}
