package dev.rollforward.sql;

import dev.rollforward.model.Partition;

/**
 * The statements that compare a snapshot with a dump that is staged under the same scratch names.
 */
public record SourceRowsStatements(Dialect dialect, Scratch staged) {
  public Sql differences(Partition snapshot) {
    return statement("differences")
        .with("staging", new SnapshotStatements(dialect, staged).stagingTable())
        .reading("snapshot", snapshot)
        .creating(staged.name("differences"))
        .render();
  }

  /** The result starts with the number of differences in each non-key column. */
  public Sql totals() {
    return statement("totals").render();
  }

  /**
   * Each row starts with the key, then the dump's and the snapshot's value of each other column.
   */
  public Sql samples() {
    return statement("samples").render();
  }

  private Templates.Builder statement(String template) {
    return Templates.of(dialect)
        .statement("source-rows/" + template)
        .with("table", staged.table())
        .with("scratch", staged)
        .with("samples", ChangeStatements.SAMPLES);
  }
}
