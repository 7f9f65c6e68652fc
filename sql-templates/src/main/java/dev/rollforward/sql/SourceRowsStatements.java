package dev.rollforward.sql;

import dev.rollforward.model.Partition;

/** The statements that compare a staged dump with a snapshot. */
public final class SourceRowsStatements {
  private final ScratchTemplates templates;
  private final String staging;

  public SourceRowsStatements(Dialect dialect, Scratch scratch) {
    this.templates = new ScratchTemplates(dialect, scratch);
    this.staging = new SnapshotStatements(dialect, scratch).stagingTable();
  }

  public Sql differences(Partition snapshot) {
    return templates
        .creating("source-rows", "differences")
        .with("staging", staging)
        .reading("snapshot", snapshot)
        .render();
  }

  /** The result starts with the number of differences in each non-key column. */
  public Sql totals() {
    return templates.of("source-rows/totals").render();
  }

  /**
   * Each row starts with the key, then the dump's and the snapshot's value of each other column.
   */
  public Sql samples() {
    return templates.of("source-rows/samples").render();
  }
}
