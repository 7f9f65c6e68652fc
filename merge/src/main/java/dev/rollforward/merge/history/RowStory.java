package dev.rollforward.merge.history;

import dev.rollforward.merge.RowChange;
import dev.rollforward.merge.RowHistory;
import dev.rollforward.model.Column;
import dev.rollforward.model.CommitTime;
import dev.rollforward.model.Partition;
import dev.rollforward.model.Table;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A row's history, with what each change did to the row and whether it fitted. */
public final class RowStory {
  private final Table table;
  private final Map<Column, @Nullable Object> key;
  private final Partition origin;
  private final RowHistory history;
  private final List<Step> steps = new ArrayList<>();

  /** The columns that are known. Null while there is no row. */
  private @Nullable Map<Column, @Nullable Object> row;

  /**
   * One change.
   *
   * @param stood the columns of the row that were known before it
   * @param misfits why it does not fit that row
   */
  record Step(RowChange change, Map<Column, @Nullable Object> stood, List<String> misfits) {}

  /**
   * Replays a history.
   *
   * @param origin the load or the snapshot that it starts from
   * @param overlapEnd the last commit time that the load may already hold, if any
   */
  public RowStory(
      Table table,
      Map<Column, @Nullable Object> key,
      Partition origin,
      @Nullable CommitTime overlapEnd,
      RowHistory history) {
    this.table = table;
    this.key = key;
    this.origin = origin;
    this.history = history;
    this.row = history.loaded();
    for (RowChange change : history.changes()) {
      boolean mayBeLoaded = overlapEnd != null && change.committed().compareTo(overlapEnd) <= 0;
      boolean followsUnseen = steps.isEmpty() && !history.isComplete();
      if (row != null || change.operation() != RowChange.Operation.TRUNCATE) {
        steps.add(
            new Step(
                change,
                row == null ? Map.of() : row,
                mayBeLoaded || followsUnseen ? List.of() : misfits(change)));
      }
      row = after(change);
    }
  }

  /** The commit time of the newest change. */
  public Optional<CommitTime> lastChanged() {
    return steps.stream().map(step -> step.change().committed()).max(Comparator.naturalOrder());
  }

  Table table() {
    return table;
  }

  Map<Column, @Nullable Object> key() {
    return key;
  }

  Partition origin() {
    return origin;
  }

  RowHistory history() {
    return history;
  }

  List<Step> steps() {
    return steps;
  }

  private List<String> misfits(RowChange change) {
    Map<Column, @Nullable Object> stood = row;
    if (change.operation() == RowChange.Operation.TRUNCATE) {
      return List.of();
    }
    if (change.operation() == RowChange.Operation.INSERT) {
      return stood == null
          ? List.of()
          : List.of("the key was taken: a delete or a key change is missing before this");
    }
    if (stood == null) {
      return List.of("there was no row: an insert or a key change is missing before this");
    }
    return table.attributes().stream()
        .filter(column -> change.before().containsKey(column) && stood.containsKey(column))
        .filter(column -> !Objects.deepEquals(change.before().get(column), stood.get(column)))
        .map(
            column ->
                "%s was %s at the source, but %s here: a change is missing before this"
                    .formatted(
                        column.name(),
                        HistoryText.shown(change.before().get(column)),
                        HistoryText.shown(stood.get(column))))
        .toList();
  }

  private @Nullable Map<Column, @Nullable Object> after(RowChange change) {
    if (change.operation() == RowChange.Operation.DELETE
        || change.operation() == RowChange.Operation.TRUNCATE) {
      return null;
    }
    Map<Column, @Nullable Object> changed = row == null ? new HashMap<>() : new HashMap<>(row);
    changed.putAll(change.after());
    return changed;
  }
}
