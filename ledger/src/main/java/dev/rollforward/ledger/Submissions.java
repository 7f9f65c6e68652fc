package dev.rollforward.ledger;

import static dev.rollforward.ledger.generated.Tables.INSTANCES;

import dev.rollforward.ledger.generated.tables.records.InstancesRecord;
import dev.rollforward.warehouse.maxcompute.InstanceJournal;
import java.util.List;
import org.jooq.DSLContext;
import org.jspecify.annotations.Nullable;

/** The MaxCompute statements that may still be running, or whose scratch tables still exist. */
record Submissions(DSLContext sql) implements InstanceJournal {

  @Override
  public void save(Submission submission) {
    Upsert.execute(
        sql,
        new InstancesRecord()
            .setSubmissionId(submission.id())
            .setTableName(submission.table())
            .setInstanceId(submission.instanceId())
            .setScratchTable(
                submission.scratchTables().isEmpty()
                    ? null
                    : String.join(",", submission.scratchTables())));
  }

  @Override
  public void forget(String id) {
    sql.deleteFrom(INSTANCES).where(INSTANCES.SUBMISSION_ID.eq(id)).execute();
  }

  @Override
  public List<Submission> of(String table) {
    return sql.fetch(INSTANCES, INSTANCES.TABLE_NAME.eq(table))
        .map(
            row ->
                new Submission(
                    row.getSubmissionId(),
                    table,
                    row.getInstanceId(),
                    namesIn(row.getScratchTable())));
  }

  private static List<String> namesIn(@Nullable String list) {
    return list == null ? List.of() : List.of(list.split(",", -1));
  }
}
