package dev.rollforward.sql;

import dev.rollforward.model.CommitTime;
import dev.rollforward.model.Partition;
import org.jspecify.annotations.Nullable;

/** The statements of the row-balance check. They read the scratch tables that a merge left. */
public final class BalanceStatements {
  private final ScratchTemplates templates;

  public BalanceStatements(ChangeStatements changes) {
    this.templates = changes.templates();
  }

  public Sql countKeys(Partition snapshot) {
    return statement("count-keys").reading("snapshot", snapshot).render();
  }

  public Sql repeatedKeys(Partition snapshot) {
    return statement("repeated-keys").reading("snapshot", snapshot).render();
  }

  public Sql netChange() {
    return statement("net-change").render();
  }

  /**
   * Finds the changes that found a row where they expected none, or none where they expected one.
   *
   * @param previous the snapshot that the changes were applied to; null after a truncate
   * @param overlapEnd the last commit time that the load may already hold; null if there is no
   *     overlap
   */
  public Sql existenceViolations(@Nullable Partition previous, @Nullable CommitTime overlapEnd) {
    Templates.Builder builder = templates.creating("balance", "existence_violations");
    if (previous != null) {
      builder.reading("previous", previous);
    }
    return builder.with("overlapEnd", ScratchTemplates.upTo(overlapEnd)).render();
  }

  public Sql overlapAllowance() {
    return statement("overlap-allowance").render();
  }

  public Sql sampleExistenceViolations() {
    return statement("sample-existence-violations").render();
  }

  public Sql unknownColumns(CommitTime overlapEnd) {
    return statement("unknown-columns").with("overlapEnd", overlapEnd).render();
  }

  private Templates.Builder statement(String template) {
    return templates.of("balance/" + template);
  }
}
