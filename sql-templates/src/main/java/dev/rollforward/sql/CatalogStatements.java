package dev.rollforward.sql;

import static java.util.Objects.requireNonNull;

import dev.rollforward.model.Column;
import dev.rollforward.model.Partition;
import dev.rollforward.model.StoredTable;
import java.util.List;

/** The statements that make, fill and drop MaxCompute's tables. */
public final class CatalogStatements {
  private CatalogStatements() {}

  public static Sql createTable(StoredTable table, String comment) {
    return draft("create-table").with("stored", table).with("comment", comment).render();
  }

  public static Sql addColumns(StoredTable table, List<Column> columns) {
    return draft("add-columns").with("stored", table).with("columns", columns).render();
  }

  public static Sql widenColumn(StoredTable table, Column column) {
    return draft("widen-column").with("stored", table).with("column", column).render();
  }

  /** An overwriting statement again, for a table whose columns are in another order. */
  public static Sql inOrder(Sql overwrite, Partition target, List<String> names) {
    return draft("overwrite-in-order")
        .with("target", target)
        .with("names", names)
        .with("query", requireNonNull(overwrite.writtenQuery()))
        .render();
  }

  public static Sql addPartition(Partition partition) {
    return draft("add-partition").with("target", partition).render();
  }

  public static Sql dropPartition(Partition partition) {
    return draft("drop-partition").with("target", partition).render();
  }

  public static Sql copy(Partition source, Partition target) {
    return draft("copy").reading("source", source).with("target", target).render();
  }

  public static Sql dropTable(String name) {
    return draft("drop-table").with("name", name).render();
  }

  public static Sql doNothing() {
    return draft("do-nothing").render();
  }

  private static Templates.Draft draft(String template) {
    return Templates.of(Dialect.MAXCOMPUTE).draft("catalog/" + template);
  }
}
