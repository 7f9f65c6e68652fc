package dev.rollforward.ledger;

import static dev.rollforward.ledger.Schema.ARCHIVED;
import static dev.rollforward.ledger.Schema.CHECKS;
import static dev.rollforward.ledger.Schema.COMMAND_DUE;
import static dev.rollforward.ledger.Schema.COUNTS;
import static dev.rollforward.ledger.Schema.DAYS;
import static dev.rollforward.ledger.Schema.DS;
import static dev.rollforward.ledger.Schema.LOG;
import static dev.rollforward.ledger.Schema.LOG_RECORDS;
import static dev.rollforward.ledger.Schema.NEWS;
import static dev.rollforward.ledger.Schema.PARTITION_VERSION;
import static dev.rollforward.ledger.Schema.PREDECESSOR;
import static dev.rollforward.ledger.Schema.RUN_ID;
import static dev.rollforward.ledger.Schema.SETTINGS;
import static dev.rollforward.ledger.Schema.STATISTICS;
import static dev.rollforward.ledger.Schema.TABLE_NAME;

import dev.rollforward.model.Day;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jooq.Condition;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Record;

/** The newest build of each day. */
public final class BuiltDays {
  private final DSLContext sql;

  BuiltDays(DSLContext sql) {
    this.sql = sql;
  }

  /**
   * Fails, and saves nothing, if the lease is lost.
   *
   * @param redoneSince why the day was built again; no text if it was not stale
   * @param commandIsDue whether the table has a command to run for it
   */
  public void save(Lease lease, BuiltDay built, String redoneSince, boolean commandIsDue) {
    sql.transaction(
        transaction -> {
          lease.confirm(transaction.dsl());
          insert(transaction.dsl(), lease, built, redoneSince, commandIsDue);
        });
  }

  public boolean has(String table, Day day) {
    return sql.fetchExists(DAYS, TABLE_NAME.eq(table), DS.eq(day.toString()));
  }

  static Condition thatBuild(String table, BuiltDay built) {
    return TABLE_NAME
        .eq(table)
        .and(DS.eq(built.day().toString()))
        .and(PARTITION_VERSION.eq(built.version()));
  }

  private static void insert(
      DSLContext within, Lease lease, BuiltDay built, String redoneSince, boolean commandIsDue) {
    within
        .insertInto(DAYS)
        .set(NEWS, redoneSince)
        .set(COMMAND_DUE, commandIsDue)
        .set(TABLE_NAME, lease.table())
        .set(DS, built.day().toString())
        .set(PARTITION_VERSION, built.version())
        .set(PREDECESSOR, built.inputs().predecessor())
        .set(LOG, built.inputs().log())
        .set(LOG_RECORDS, built.inputs().logRecords())
        .set(SETTINGS, built.inputs().settings())
        .set(COUNTS, LedgerJson.write(built.counts()).toString())
        .set(findingsOf(built))
        .set(RUN_ID, lease.runId())
        .onConflict(TABLE_NAME, DS)
        .doUpdate()
        .setAllToExcluded()
        .execute();
  }

  /**
   * Changes a day's checks or marks it archived. It needs no lease: what another process amends at
   * the same time is kept, and a day that has been built again since is left alone.
   */
  public BuiltDay amend(String table, BuiltDay built, UnaryOperator<BuiltDay> change) {
    Condition thatBuild = thatBuild(table, built);
    return sql.transactionResult(
        transaction -> {
          DSLContext within = transaction.dsl();
          // Locks the row, in a way that both databases have.
          within.update(DAYS).set(RUN_ID, RUN_ID).where(thatBuild).execute();
          BuiltDay stored = select(within, thatBuild).getOrDefault(built.day(), built);
          BuiltDay amended = change.apply(stored);
          if (amended.verdict() != stored.verdict()) {
            within.update(DAYS).set(NEWS, "").where(thatBuild, NEWS.isNull()).execute();
          }
          within.update(DAYS).set(findingsOf(amended)).where(thatBuild).execute();
          return amended;
        });
  }

  public NavigableMap<Day, BuiltDay> of(String table) {
    return select(sql, TABLE_NAME.eq(table));
  }

  private static Map<Field<?>, Object> findingsOf(BuiltDay built) {
    return Map.of(
        CHECKS, LedgerJson.write(built.checks()).toString(),
        STATISTICS, built.statistics(),
        ARCHIVED, built.isDropped());
  }

  private static NavigableMap<Day, BuiltDay> select(DSLContext sql, Condition which) {
    NavigableMap<Day, BuiltDay> days = new TreeMap<>();
    for (Record row :
        sql.select(
                DS,
                PARTITION_VERSION,
                PREDECESSOR,
                LOG,
                LOG_RECORDS,
                SETTINGS,
                COUNTS,
                CHECKS,
                STATISTICS,
                ARCHIVED)
            .from(DAYS)
            .where(which)
            .fetch()) {
      Day day = Day.parse(row.get(DS));
      days.put(
          day,
          new BuiltDay(
              day,
              row.get(PARTITION_VERSION),
              new BuiltDay.Inputs(
                  row.get(PREDECESSOR), row.get(LOG), row.get(LOG_RECORDS), row.get(SETTINGS)),
              LedgerJson.counts(row.get(COUNTS)),
              LedgerJson.checks(row.get(CHECKS)),
              row.get(STATISTICS),
              row.get(ARCHIVED)));
    }
    return days;
  }
}
