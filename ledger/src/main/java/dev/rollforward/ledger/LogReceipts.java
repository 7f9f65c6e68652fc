package dev.rollforward.ledger;

import static dev.rollforward.ledger.generated.Tables.LOG_RECEIPTS;

import dev.rollforward.ledger.generated.tables.records.LogReceiptsRecord;
import dev.rollforward.model.Day;
import dev.rollforward.model.IdChecksum;
import java.util.Map;
import org.jooq.DSLContext;
import org.jooq.InsertOnDuplicateSetStep;

/**
 * The receipt of each log partition. Records are counted after they are stored, so a partition that
 * holds fewer has lost some.
 */
public final class LogReceipts {
  private final DSLContext sql;

  LogReceipts(DSLContext sql) {
    this.sql = sql;
  }

  public Map<Day, Receipt> of(String table) {
    return sql.fetch(LOG_RECEIPTS, LOG_RECEIPTS.TABLE_NAME.eq(table))
        .intoMap(
            row -> Day.parse(row.getDs()),
            row ->
                new Receipt(
                    new IdChecksum(row.getRecords(), row.getIdSum()),
                    new IdChecksum(row.getReplacedRecords(), row.getReplacedIdSum()),
                    Receipt.Acceptance.valueOf(row.getAcceptance()),
                    row.getAcceptedRecords(),
                    row.getAcceptedLosses(),
                    row.getDropped(),
                    row.getSearched()));
  }

  void add(String table, Day partition, IdChecksum stored) {
    upsert(table, partition, stored, Receipt.NONE)
        .set(LOG_RECEIPTS.RECORDS, LOG_RECEIPTS.RECORDS.plus(stored.records()))
        .set(LOG_RECEIPTS.ID_SUM, LOG_RECEIPTS.ID_SUM.plus(stored.sum()).mod(IdChecksum.MODULUS))
        .execute();
  }

  /** Leaves what was stored as it is, because an ingest may be adding to it. */
  void saveLosses(String table, Day partition, Receipt receipt) {
    upsert(table, partition, IdChecksum.NONE, receipt)
        .set(LOG_RECEIPTS.REPLACED_RECORDS, receipt.replaced().records())
        .set(LOG_RECEIPTS.REPLACED_ID_SUM, receipt.replaced().sum())
        .set(LOG_RECEIPTS.ACCEPTANCE, receipt.acceptance().name())
        .set(LOG_RECEIPTS.ACCEPTED_RECORDS, receipt.acceptedRecords())
        .set(LOG_RECEIPTS.ACCEPTED_LOSSES, receipt.acceptedLosses())
        .set(LOG_RECEIPTS.DROPPED, receipt.isDropped())
        .set(LOG_RECEIPTS.SEARCHED, receipt.searched())
        .execute();
  }

  private InsertOnDuplicateSetStep<LogReceiptsRecord> upsert(
      String table, Day partition, IdChecksum stored, Receipt losses) {
    return sql.insertInto(LOG_RECEIPTS)
        .set(
            new LogReceiptsRecord(
                table,
                partition.toString(),
                stored.records(),
                stored.sum(),
                losses.replaced().records(),
                losses.replaced().sum(),
                losses.acceptance().name(),
                losses.acceptedRecords(),
                losses.acceptedLosses(),
                losses.isDropped(),
                losses.searched()))
        .onConflict(LOG_RECEIPTS.TABLE_NAME, LOG_RECEIPTS.DS)
        .doUpdate();
  }
}
