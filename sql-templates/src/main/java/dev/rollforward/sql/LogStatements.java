package dev.rollforward.sql;

import dev.rollforward.model.CommitTime;
import dev.rollforward.model.Day;
import dev.rollforward.model.Table;
import java.util.List;

/**
 * The queries that read the statistics of a log's partitions.
 *
 * <p>They compare changes by <em>rank</em>, which is the epoch in three digits followed by the
 * record id. The <em>epoch</em> is the number of position resets before the change. For example,
 * after one reset the id {@code 42} has the rank {@code 00142}.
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

  /**
   * Selects, for each minute, the record count, the first and last time, and the lowest and highest
   * rank.
   */
  public Sql minutes(Day partition) {
    return read("log/minutes", partition);
  }

  /**
   * Counts the rows of an adopted log's partition that lack an id, a time, an operation or a key.
   */
  public Sql unreadable(Day partition) {
    return read("log/unreadable", partition);
  }

  private Sql read(String template, Day partition) {
    return templates
        .statement(template)
        .with("table", table)
        .with("log", table.log())
        .with("resets", positionResets)
        .reading(table.log(), List.of(partition))
        .render();
  }
}
