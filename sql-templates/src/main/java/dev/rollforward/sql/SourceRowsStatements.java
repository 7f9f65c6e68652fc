package dev.rollforward.sql;

import dev.rollforward.model.Partition;

/** The statements that compare a staged dump with a snapshot. */
public final class SourceRowsStatements {
  private final ScratchDrafts drafts;
  private final String staging;

  public SourceRowsStatements(Dialect dialect, Scratch scratch) {
    this.drafts = new ScratchDrafts(dialect, scratch);
    this.staging = new SnapshotStatements(dialect, scratch).stagingTable();
  }

  public Sql differences(Partition snapshot) {
    return drafts
        .creating("source-rows", "differences")
        .with("staging", staging)
        .reading("snapshot", snapshot)
        .render();
  }

  /** Starts with the number of differences in each column outside the key. */
  public Sql totals() {
    return drafts.of("source-rows/totals").render();
  }

  /** Starts with the key, then each other column as the dump and as the snapshot have it. */
  public Sql samples() {
    return drafts.of("source-rows/samples").render();
  }
}
