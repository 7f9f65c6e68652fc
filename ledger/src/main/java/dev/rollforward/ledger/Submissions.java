package dev.rollforward.ledger;

import static dev.rollforward.ledger.Schema.INSTANCES;
import static dev.rollforward.ledger.Schema.INSTANCE_ID;
import static dev.rollforward.ledger.Schema.SCRATCH_TABLE;
import static dev.rollforward.ledger.Schema.SUBMISSION;
import static dev.rollforward.ledger.Schema.TABLE_NAME;

import dev.rollforward.warehouse.maxcompute.InstanceJournal;
import java.util.List;
import org.jooq.DSLContext;

/** The MaxCompute statements that may still be running, or whose scratch tables still exist. */
final class Submissions implements InstanceJournal {
  private final DSLContext sql;

  Submissions(DSLContext sql) {
    this.sql = sql;
  }

  @Override
  public void save(Submission submission) {
    sql.insertInto(INSTANCES, SUBMISSION, TABLE_NAME, INSTANCE_ID, SCRATCH_TABLE)
        .values(
            submission.id(), submission.table(), submission.instanceId(), submission.scratchTable())
        .onConflict(SUBMISSION)
        .doUpdate()
        .setAllToExcluded()
        .execute();
  }

  @Override
  public void forget(String id) {
    sql.deleteFrom(INSTANCES).where(SUBMISSION.eq(id)).execute();
  }

  @Override
  public List<Submission> of(String table) {
    return sql.select(SUBMISSION, INSTANCE_ID, SCRATCH_TABLE)
        .from(INSTANCES)
        .where(TABLE_NAME.eq(table))
        .fetch(
            row ->
                new Submission(
                    row.get(SUBMISSION), table, row.get(INSTANCE_ID), row.get(SCRATCH_TABLE)));
  }
}
