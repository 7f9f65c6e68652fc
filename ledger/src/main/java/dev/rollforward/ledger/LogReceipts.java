package dev.rollforward.ledger;

import static dev.rollforward.ledger.generated.Tables.LOG_RECEIPTS;

import dev.rollforward.ledger.generated.tables.records.LogReceiptsRecord;
import dev.rollforward.model.Day;
import java.util.Map;
import org.jooq.DSLContext;
import org.jooq.InsertOnDuplicateSetStep;
import org.jspecify.annotations.Nullable;

/**
 * How many records ingest has stored in each log partition. They are counted after they are stored,
 * so a partition that holds fewer has lost some.
 */
public final class LogReceipts {
  private final DSLContext sql;

  /**
   * The receipts of one partition.
   *
   * @param owed how many records it had lost when that was noticed, less those ingested since; null
   *     if it has lost none
   * @param isAccepted whether a backfill has accepted that loss
   */
  public record Receipt(long records, @Nullable Long owed, boolean isAccepted) {
    public static final Receipt NONE = new Receipt(0, null, false);

    public long stillOwed() {
      return owed == null ? 0 : Math.max(0, owed);
    }
  }

  LogReceipts(DSLContext sql) {
    this.sql = sql;
  }

  public Map<Day, Receipt> of(String table) {
    return sql.fetch(LOG_RECEIPTS, LOG_RECEIPTS.TABLE_NAME.eq(table))
        .intoMap(
            row -> Day.parse(row.getDs()),
            row -> new Receipt(row.getRecords(), row.getOwed(), row.getAccepted()));
  }

  void add(String table, Day partition, long records) {
    upsert(table, partition, records, null, false)
        .set(LOG_RECEIPTS.RECORDS, LOG_RECEIPTS.RECORDS.plus(records))
        .set(LOG_RECEIPTS.OWED, LOG_RECEIPTS.OWED.minus(records))
        .execute();
  }

  /** Stops counting records that were dropped, or whose loss no longer matters. */
  void writeOff(String table, Day partition, long records) {
    upsert(table, partition, 0, null, false)
        .set(LOG_RECEIPTS.RECORDS, LOG_RECEIPTS.RECORDS.minus(records))
        .execute();
  }

  /** Null says that the partition is whole again. */
  public void setOwed(Lease lease, Day partition, @Nullable Long owed) {
    upsert(lease.table(), partition, 0, owed, false)
        .set(LOG_RECEIPTS.OWED, owed)
        .set(LOG_RECEIPTS.ACCEPTED, false)
        .execute();
  }

  public void accept(Lease lease, Day partition) {
    upsert(lease.table(), partition, 0, null, true).set(LOG_RECEIPTS.ACCEPTED, true).execute();
  }

  private InsertOnDuplicateSetStep<LogReceiptsRecord> upsert(
      String table, Day partition, long records, @Nullable Long owed, boolean isAccepted) {
    return sql.insertInto(LOG_RECEIPTS)
        .set(new LogReceiptsRecord(table, partition.toString(), records, owed, isAccepted))
        .onConflict(LOG_RECEIPTS.TABLE_NAME, LOG_RECEIPTS.DS)
        .doUpdate();
  }
}
