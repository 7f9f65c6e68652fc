package dev.rollforward.sql;

import dev.rollforward.model.Column;
import dev.rollforward.model.ColumnType;
import dev.rollforward.model.Partition;
import java.util.ArrayList;
import java.util.List;

/** The statements that look up one key. It travels in a scratch table, never in their text. */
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

  /** The key's columns, then the place in the replay before which to look. */
  public List<Column> wantedColumns() {
    List<Column> columns = new ArrayList<>();
    changes.scratch().table().key().forEach(column -> columns.add(column.suffixed("_value")));
    columns.add(new Column("order_limit", ColumnType.STRING));
    return columns;
  }

  public Sql createWanted() {
    return changes
        .drafts()
        .of("create-scratch")
        .with("columns", wantedColumns())
        .creating(wanted)
        .render();
  }

  /** As {@link ChangeStatements#changes}, for the wanted key and truncates only. */
  public Sql changesOfKey(ChangeStatements.Selection selection) {
    return changes
        .draftChanges(selection)
        .with("wanted", wanted)
        .creating(changes.scratch().name("changes"))
        .render();
  }

  /** Starts with each key column, then each other one, before and after. */
  public Sql newest(int limit) {
    return draft("history/changes").with("limit", limit).render();
  }

  public Sql rowIn(Partition snapshot) {
    return draft("history/row").reading("snapshot", snapshot).render();
  }

  private Templates.Draft draft(String template) {
    return changes.drafts().of(template).with("wanted", wanted);
  }
}
