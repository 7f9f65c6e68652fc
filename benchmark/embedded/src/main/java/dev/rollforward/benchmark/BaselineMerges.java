package dev.rollforward.benchmark;

import static java.util.stream.Collectors.joining;

import dev.rollforward.model.Column;
import dev.rollforward.model.Table;

/**
 * The hand-written merges that rollforward is compared with, in SQL that DuckDB and Spark both run.
 * They are right only for whole rows.
 */
public final class BaselineMerges {
  private final Table table;
  private final String columns;

  public BaselineMerges(Table table) {
    this.table = table;
    this.columns = table.columns().stream().map(Column::name).collect(joining(", "));
  }

  /** Alibaba's published shape: base and log together, joined to each key's highest id. */
  public String guide() {
    return """
    SELECT %s FROM (%s) all_rows
    JOIN (SELECT oid AS newest_oid, MAX(record_id) AS newest_id FROM (%s) again GROUP BY oid) newest
      ON oid = newest_oid AND record_id = newest_id
    WHERE optype <> 'D'\
    """
        .formatted(columns, together(), together());
  }

  /** DTS's shape: base and log ranked together. */
  public String rank() {
    return "SELECT %s FROM (%s) ranked WHERE place = 1 AND optype <> 'D'"
        .formatted(columns, ranked(together()));
  }

  /** A plain copy, which is the least that any full rewrite costs. */
  public String copy() {
    return "SELECT %s FROM %s".formatted(columns, table.base().name());
  }

  /** Selects each key's last change, which is the input of a MERGE INTO. */
  public String lastChanges() {
    return "SELECT * FROM (%s) ranked WHERE place = 1".formatted(ranked(changes()));
  }

  private static String ranked(String rows) {
    return "SELECT *, ROW_NUMBER() OVER (PARTITION BY oid ORDER BY record_id DESC) AS place FROM (%s) all_rows"
        .formatted(rows);
  }

  private String together() {
    return "SELECT '0' AS record_id, 'I' AS optype, %s FROM %s UNION ALL %s"
        .formatted(columns, table.base().name(), changes());
  }

  private String changes() {
    return "SELECT record_id, optype, COALESCE(oid_after, oid_before) AS oid, %s FROM %s"
        .formatted(
            table.attributes().stream()
                .map(column -> column.name() + "_after AS " + column.name())
                .collect(joining(", ")),
            table.log().name());
  }
}
