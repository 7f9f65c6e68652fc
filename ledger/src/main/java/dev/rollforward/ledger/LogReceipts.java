package dev.rollforward.ledger;

import static dev.rollforward.ledger.generated.Tables.LOG_RECEIPTS;

import dev.rollforward.ledger.generated.tables.records.LogReceiptsRecord;
import dev.rollforward.model.Day;
import java.util.Map;
import org.jooq.DSLContext;

/**
 * How many records ingest has stored in each log partition. They are counted after they are stored,
 * so a partition that holds fewer has lost some.
 */
public final class LogReceipts {
  private final DSLContext sql;

  LogReceipts(DSLContext sql) {
    this.sql = sql;
  }

  public Map<Day, Long> of(String table) {
    return sql.fetch(LOG_RECEIPTS, LOG_RECEIPTS.TABLE_NAME.eq(table))
        .intoMap(row -> Day.parse(row.getDs()), LogReceiptsRecord::getRecords);
  }

  void add(String table, Day partition, long records) {
    sql.insertInto(LOG_RECEIPTS)
        .set(new LogReceiptsRecord(table, partition.toString(), records))
        .onConflict(LOG_RECEIPTS.TABLE_NAME, LOG_RECEIPTS.DS)
        .doUpdate()
        .set(LOG_RECEIPTS.RECORDS, LOG_RECEIPTS.RECORDS.plus(records))
        .execute();
  }
}
