package dev.rollforward.sql;

import dev.rollforward.model.CommitTime;
import dev.rollforward.model.Partition;
import org.jspecify.annotations.Nullable;

/** The statements of the row-balance check. They read the scratch tables that a merge left. */
public final class BalanceStatements {
  private final ScratchDrafts drafts;

  public BalanceStatements(ChangeStatements changes) {
    this.drafts = changes.drafts();
  }

  public Sql countRows(Partition snapshot) {
    return draft("count-rows").reading("snapshot", snapshot).render();
  }

  public Sql countKeys(Partition snapshot) {
    return draft("count-keys").reading("snapshot", snapshot).render();
  }

  public Sql repeatedKeys(Partition snapshot) {
    return draft("repeated-keys").reading("snapshot", snapshot).render();
  }

  public Sql netChange() {
    return draft("net-change").render();
  }

  /**
   * The events that put the row count out.
   *
   * @param previous the snapshot that the changes were applied to; none after a truncate
   * @param overlapEnd the last commit time that the load may already hold, if any
   */
  public Sql surprises(@Nullable Partition previous, @Nullable CommitTime overlapEnd) {
    Templates.Draft draft = drafts.creating("balance", "surprises");
    if (previous != null) {
      draft.reading("previous", previous);
    }
    return draft.with("overlapEnd", ScratchDrafts.upTo(overlapEnd)).render();
  }

  public Sql overlapAllowance() {
    return draft("overlap-allowance").render();
  }

  public Sql sampleSurprises() {
    return draft("sample-surprises").render();
  }

  public Sql unknownColumns(CommitTime overlapEnd) {
    return draft("unknown-columns").with("overlapEnd", overlapEnd).render();
  }

  private Templates.Draft draft(String template) {
    return drafts.of("balance/" + template);
  }
}
