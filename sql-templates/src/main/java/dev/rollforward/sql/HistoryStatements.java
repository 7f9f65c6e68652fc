package dev.rollforward.sql;

import dev.rollforward.model.Column;
import dev.rollforward.model.ColumnType;
import dev.rollforward.model.Partition;
import java.util.ArrayList;
import java.util.List;

/**
 * The statements that look up one key. The key is passed in a scratch table, never in the SQL text.
 */
public final class HistoryStatements {
  private final ChangeStatements changes;
  private final String wanted;

  public HistoryStatements(ChangeStatements changes) {
    this.changes = changes;
    this.wanted = changes.scratch().name("wanted");
  }

  public String wantedTable() {
    return wanted;
  }

  /** Returns the key columns, then {@code order_limit}. Only changes before that limit are read. */
  public List<Column> wantedColumns() {
    List<Column> columns = new ArrayList<>();
    changes.scratch().table().key().forEach(column -> columns.add(column.suffixed("_value")));
    columns.add(new Column("order_limit", ColumnType.STRING));
    return columns;
  }

  public Sql createWanted() {
    return changes
        .templates()
        .of("create-scratch")
        .with("columns", wantedColumns())
        .creating(wanted)
        .render();
  }

  /** Like {@link ChangeStatements#changes}, but only for the wanted key and for truncates. */
  public Sql changesOfKey(ChangeStatements.Selection selection) {
    return changes
        .changesTemplate(selection)
        .with("wanted", wanted)
        .creating(changes.scratch().name("changes"))
        .render();
  }

  /** Each row starts with the old and the new value of every column, key columns first. */
  public Sql newest(int limit) {
    return statement("history/changes").with("limit", limit).render();
  }

  public Sql rowIn(Partition snapshot) {
    return statement("history/row").reading("snapshot", snapshot).render();
  }

  private Templates.Builder statement(String template) {
    return changes.templates().of(template).with("wanted", wanted);
  }
}
