package dev.rollforward.ledger;

import org.jooq.DSLContext;
import org.jooq.UpdatableRecord;

/** Inserts a row, or overwrites the row that has the same primary key. */
final class Upsert {
  private Upsert() {}

  static <R extends UpdatableRecord<R>> void execute(DSLContext sql, R row) {
    sql.insertInto(row.getTable())
        .set(row)
        .onConflict(row.getTable().getPrimaryKey().getFields())
        .doUpdate()
        .setAllToExcluded()
        .execute();
  }
}
