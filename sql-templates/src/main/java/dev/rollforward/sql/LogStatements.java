package dev.rollforward.sql;

import dev.rollforward.model.CommitTime;
import dev.rollforward.model.Day;
import dev.rollforward.model.Table;
import java.util.List;

/**
 * The queries that survey a log's partitions.
 *
 * <p>They compare changes by <em>rank</em>: the number of position resets passed, in three digits,
 * followed by the record id.
 */
public final class LogStatements {
  private final Templates templates;
  private final Table table;
  private final List<CommitTime> positionResets;

  public LogStatements(Dialect dialect, Table table, List<CommitTime> positionResets) {
    this.templates = Templates.of(dialect);
    this.table = table;
    this.positionResets = positionResets.stream().sorted().toList();
  }

  /** For each minute of a partition: records, first and last time, lowest and highest rank. */
  public Sql minutes(Day partition) {
    return read("log/minutes", partition);
  }

  /** How many rows of an adopted log's partition lack an id, a time, an operation or a key. */
  public Sql unreadable(Day partition) {
    return read("log/unreadable", partition);
  }

  private Sql read(String template, Day partition) {
    return templates
        .draft(template)
        .with("table", table)
        .with("log", table.log())
        .with("resets", positionResets)
        .reading(table.log(), List.of(partition))
        .render();
  }
}
