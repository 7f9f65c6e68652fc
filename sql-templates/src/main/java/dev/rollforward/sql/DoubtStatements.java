package dev.rollforward.sql;

import dev.rollforward.model.Column;
import dev.rollforward.model.ColumnType;
import java.util.ArrayList;
import java.util.List;

/**
 * The statements that follow doubtful rows through a day's delta. Their keys are passed in a
 * scratch table, never in the SQL text.
 */
public record DoubtStatements(ChangeStatements changes) {
  public String doubtfulTable() {
    return changes.scratch().name("doubtful");
  }

  /** Returns the key columns, then {@code place}, which numbers the keys. */
  public List<Column> doubtfulColumns() {
    List<Column> columns = new ArrayList<>();
    changes.scratch().table().key().forEach(column -> columns.add(column.suffixed("_value")));
    columns.add(new Column("place", ColumnType.BIGINT));
    return columns;
  }

  public Sql createDoubtful() {
    return changes
        .statement("create-scratch")
        .with("columns", doubtfulColumns())
        .creating(doubtfulTable())
        .render();
  }

  /** Selects the present key and the place of each row that still has one of its old values. */
  public Sql survivors() {
    return changes.statement("checks/survivors").with("doubtful", doubtfulTable()).render();
  }
}
