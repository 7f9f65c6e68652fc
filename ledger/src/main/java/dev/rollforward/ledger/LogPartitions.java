package dev.rollforward.ledger;

import static dev.rollforward.ledger.Schema.DS;
import static dev.rollforward.ledger.Schema.LATE_RECORDS;
import static dev.rollforward.ledger.Schema.PARTITION_VERSION;
import static dev.rollforward.ledger.Schema.SETTINGS;
import static dev.rollforward.ledger.Schema.SURVEY;
import static dev.rollforward.ledger.Schema.SURVEYS;
import static dev.rollforward.ledger.Schema.TABLE_NAME;
import static dev.rollforward.ledger.Schema.WHOLE_SURVEY;

import dev.rollforward.merge.CommitRange;
import dev.rollforward.merge.PartitionStatistics;
import dev.rollforward.model.Day;
import java.util.Map;
import org.jooq.DSLContext;
import org.jooq.Record;

/** The statistics of each log partition, so that only a partition that changed is read again. */
public final class LogPartitions {
  private final DSLContext sql;

  LogPartitions(DSLContext sql) {
    this.sql = sql;
  }

  public Map<Day, PartitionStatistics> of(String table) {
    return sql.select(DS, PARTITION_VERSION, SETTINGS, SURVEY, WHOLE_SURVEY, LATE_RECORDS)
        .from(SURVEYS)
        .where(TABLE_NAME.eq(table))
        .fetchMap(row -> Day.parse(row.get(DS)), LogPartitions::toStatistics);
  }

  /** Saves all of the partitions or none. Fails if the lease is lost. */
  public void save(Lease lease, Map<Day, PartitionStatistics> partitions) {
    sql.transaction(
        transaction -> {
          lease.confirm(transaction.dsl());
          partitions.forEach(
              (day, statistics) -> save(transaction.dsl(), lease.table(), day, statistics));
        });
  }

  private static void save(
      DSLContext within, String table, Day day, PartitionStatistics statistics) {
    Map<Day, CommitRange> beforeLoss = statistics.beforeLoss();
    within
        .insertInto(
            SURVEYS,
            TABLE_NAME,
            DS,
            PARTITION_VERSION,
            SETTINGS,
            SURVEY,
            WHOLE_SURVEY,
            LATE_RECORDS)
        .values(
            table,
            day.toString(),
            statistics.version(),
            statistics.settings(),
            LedgerJson.write(statistics.ranges()).toString(),
            beforeLoss == null ? null : LedgerJson.write(beforeLoss).toString(),
            statistics.lateRecords())
        .onConflict(TABLE_NAME, DS)
        .doUpdate()
        .setAllToExcluded()
        .execute();
  }

  private static PartitionStatistics toStatistics(Record row) {
    return new PartitionStatistics(
        row.get(PARTITION_VERSION),
        row.get(SETTINGS),
        LedgerJson.survey(row.get(SURVEY)),
        row.get(WHOLE_SURVEY) == null ? null : LedgerJson.survey(row.get(WHOLE_SURVEY)),
        row.get(LATE_RECORDS));
  }
}
