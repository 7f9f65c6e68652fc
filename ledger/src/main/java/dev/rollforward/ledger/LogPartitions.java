package dev.rollforward.ledger;

import static dev.rollforward.ledger.generated.Tables.LOG_SURVEYS;

import dev.rollforward.ledger.generated.tables.records.LogSurveysRecord;
import dev.rollforward.merge.CommitRange;
import dev.rollforward.merge.PartitionStatistics;
import dev.rollforward.model.Day;
import java.util.Map;
import org.jooq.DSLContext;

/** The statistics of each log partition, so that only a partition that changed is read again. */
public final class LogPartitions {
  private final DSLContext sql;

  LogPartitions(DSLContext sql) {
    this.sql = sql;
  }

  public Map<Day, PartitionStatistics> of(String table) {
    return sql.fetch(LOG_SURVEYS, LOG_SURVEYS.TABLE_NAME.eq(table))
        .intoMap(row -> Day.parse(row.getDs()), LogPartitions::toStatistics);
  }

  /**
   * Saves all of the partitions or none. Fails if the lease is lost.
   *
   * @param receipts those of which more is known about a loss
   */
  public void save(
      Lease lease, Map<Day, PartitionStatistics> partitions, Map<Day, Receipt> receipts) {
    sql.transaction(
        transaction -> {
          lease.confirm(transaction.dsl());
          receipts.forEach(
              (day, receipt) ->
                  new LogReceipts(transaction.dsl()).saveLosses(lease.table(), day, receipt));
          partitions.forEach(
              (day, statistics) ->
                  Upsert.execute(transaction.dsl(), toRow(lease.table(), day, statistics)));
        });
  }

  /**
   * Saves the statistics of a partition that has only grown. It needs no lease, because it does
   * nothing if another process has saved the partition since {@code before} was read.
   */
  public void saveGrowth(
      String table, Day day, PartitionStatistics before, PartitionStatistics now) {
    sql.insertInto(LOG_SURVEYS)
        .set(toRow(table, day, now))
        .onConflict(LOG_SURVEYS.TABLE_NAME, LOG_SURVEYS.DS)
        .doUpdate()
        .setAllToExcluded()
        .where(
            LOG_SURVEYS.PARTITION_VERSION.eq(before.version()), LOG_SURVEYS.WHOLE_SURVEY.isNull())
        .execute();
  }

  private static LogSurveysRecord toRow(String table, Day day, PartitionStatistics statistics) {
    Map<Day, CommitRange> beforeLoss = statistics.beforeLoss();
    return new LogSurveysRecord()
        .setTableName(table)
        .setDs(day.toString())
        .setPartitionVersion(statistics.version())
        .setSettingsFingerprint(statistics.settings())
        .setSurvey(LedgerJson.write(statistics.ranges()).toString())
        .setWholeSurvey(beforeLoss == null ? null : LedgerJson.write(beforeLoss).toString())
        .setLateRecords(statistics.lateRecords());
  }

  private static PartitionStatistics toStatistics(LogSurveysRecord row) {
    return new PartitionStatistics(
        row.getPartitionVersion(),
        row.getSettingsFingerprint(),
        LedgerJson.ranges(row.getSurvey()),
        row.getWholeSurvey() == null ? null : LedgerJson.ranges(row.getWholeSurvey()),
        row.getLateRecords());
  }
}
