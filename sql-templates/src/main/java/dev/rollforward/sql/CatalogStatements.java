package dev.rollforward.sql;

import static java.util.Objects.requireNonNull;

import dev.rollforward.model.Column;
import dev.rollforward.model.Partition;
import dev.rollforward.model.StoredTable;
import java.util.List;

/** The statements that create, alter, copy and drop MaxCompute's tables. */
public final class CatalogStatements {
  private CatalogStatements() {}

  public static Sql createTable(StoredTable table, String comment) {
    return statement("create-table").with("stored", table).with("comment", comment).render();
  }

  public static Sql addColumns(StoredTable table, List<Column> columns) {
    return statement("add-columns").with("stored", table).with("columns", columns).render();
  }

  public static Sql widenColumn(StoredTable table, Column column) {
    return statement("widen-column").with("stored", table).with("column", column).render();
  }

  /** Rewrites an overwrite statement for a table that stores its columns in another order. */
  public static Sql inOrder(Sql overwrite, Partition target, List<String> names) {
    return statement("overwrite-in-order")
        .with("target", target)
        .with("names", names)
        .with("query", requireNonNull(overwrite.writtenQuery()))
        .render();
  }

  public static Sql addPartition(Partition partition) {
    return statement("add-partition").with("target", partition).render();
  }

  public static Sql dropPartition(Partition partition) {
    return statement("drop-partition").with("target", partition).render();
  }

  public static Sql copy(Partition source, Partition target) {
    return statement("copy").reading("source", source).with("target", target).render();
  }

  public static Sql dropTable(String name) {
    return statement("drop-table").with("name", name).render();
  }

  public static Sql doNothing() {
    return statement("do-nothing").render();
  }

  private static Templates.Builder statement(String template) {
    return Templates.of(Dialect.MAXCOMPUTE).statement("catalog/" + template);
  }
}
