package dev.rollforward.warehouse.maxcompute;

import static java.util.stream.Collectors.joining;

import dev.rollforward.model.Column;
import dev.rollforward.model.StoredTable;
import dev.rollforward.sql.CatalogStatements;
import dev.rollforward.sql.Sql;
import java.util.List;
import java.util.stream.Stream;

/** The columns that a table must gain, and those whose type must widen, to fit the settings. */
record TableChange(List<Column> added, List<Column> widened) {
  static final TableChange NONE = new TableChange(List.of(), List.of());

  /** If a run stops between two of these statements, the next run continues from there. */
  List<Sql> statements(StoredTable table) {
    return Stream.concat(
            widened.stream().map(column -> CatalogStatements.widenColumn(table, column)),
            added.isEmpty()
                ? Stream.empty()
                : Stream.of(CatalogStatements.addColumns(table, added)))
        .toList();
  }

  String describe() {
    return Stream.concat(
            added.stream().map(column -> "adds " + column.name()),
            widened.stream()
                .map(column -> "widens %s to %s".formatted(column.name(), column.type())))
        .collect(joining(", "));
  }
}
