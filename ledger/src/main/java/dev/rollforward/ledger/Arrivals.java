package dev.rollforward.ledger;

import static dev.rollforward.ledger.generated.Tables.COUNTERS;

import dev.rollforward.ledger.generated.tables.records.CountersRecord;
import java.time.Clock;
import org.jooq.DSLContext;
import org.jooq.impl.DSL;

/** Gives out the numbers that record in which order changes were ingested. */
record Arrivals(DSLContext sql, Clock clock) {
  private static final String COUNTER = "next_arrival";
  private static final long PER_MILLISECOND = 1_000_000;

  /**
   * Returns the first number. It follows the clock, so the order survives the loss of the ledger.
   */
  long reserve(long count) {
    long lowest = clock.millis() * PER_MILLISECOND;
    return sql.transactionResult(
        transaction -> {
          DSLContext within = transaction.dsl();
          within
              .insertInto(COUNTERS)
              .set(new CountersRecord(COUNTER, lowest + count))
              .onConflict(COUNTERS.COUNTER)
              .doUpdate()
              .set(COUNTERS.AMOUNT, DSL.greatest(COUNTERS.AMOUNT, DSL.val(lowest)).plus(count))
              .execute();
          return within.fetchSingle(COUNTERS, COUNTERS.COUNTER.eq(COUNTER)).getAmount() - count;
        });
  }
}
