package dev.rollforward.sql;

import dev.rollforward.model.Column;
import dev.rollforward.model.ColumnType;
import dev.rollforward.model.Day;
import dev.rollforward.model.Partition;
import dev.rollforward.model.Table;
import java.util.ArrayList;
import java.util.List;

/** The statements that bring whole snapshots into the warehouse and out of it. */
public final class SnapshotStatements {
  private final Templates templates;
  private final Table table;
  private final String staging;

  public SnapshotStatements(Dialect dialect, Scratch scratch) {
    this.templates = Templates.of(dialect);
    this.table = scratch.table();
    this.staging = scratch.name("load");
  }

  public String stagingTable() {
    return staging;
  }

  /** The table's columns, then the place that each row came from. */
  public List<Column> stagingColumns() {
    List<Column> columns = new ArrayList<>();
    table.columns().forEach(column -> columns.add(column.suffixed("_value")));
    columns.add(new Column("place", ColumnType.BIGINT));
    return columns;
  }

  public Sql createStaging() {
    return draft("create-scratch").with("columns", stagingColumns()).creating(staging).render();
  }

  /** The first repeated keys: the key, then its number of rows, and its first and last place. */
  public Sql repeatedKeys() {
    return draft("snapshot/repeated-keys").render();
  }

  public Sql publishLoad(Day day) {
    return draft("snapshot/publish-load").with("target", table.base().on(day)).render();
  }

  public Sql export(Partition snapshot) {
    return draft("snapshot/export").reading("snapshot", snapshot).render();
  }

  public Sql firstRow(Partition partition) {
    return draft("snapshot/first-row").reading("snapshot", partition).render();
  }

  private Templates.Draft draft(String template) {
    return templates.draft(template).with("table", table).with("staging", staging);
  }
}
