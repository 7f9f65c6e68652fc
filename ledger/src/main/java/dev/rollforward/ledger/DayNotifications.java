package dev.rollforward.ledger;

import static dev.rollforward.ledger.Schema.CHECKS;
import static dev.rollforward.ledger.Schema.COMMAND_DUE;
import static dev.rollforward.ledger.Schema.DAYS;
import static dev.rollforward.ledger.Schema.DS;
import static dev.rollforward.ledger.Schema.NEWS;
import static dev.rollforward.ledger.Schema.TABLE_NAME;

import dev.rollforward.model.Day;
import java.util.Collection;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jooq.DSLContext;

/** What is still to be told of the built days: to ops by the service, and to a table's command. */
public final class DayNotifications {
  private final DSLContext sql;

  DayNotifications(DSLContext sql) {
    this.sql = sql;
  }

  /**
   * The days that were built or rechecked since their last report, each with why it was rebuilt, or
   * no text.
   */
  public NavigableMap<Day, String> unreported(String table) {
    return new TreeMap<>(
        sql.select(DS, NEWS)
            .from(DAYS)
            .where(TABLE_NAME.eq(table), NEWS.isNotNull())
            .fetchMap(row -> Day.parse(row.value1()), row -> row.value2()));
  }

  public Set<String> tablesWithUnreportedDays() {
    return sql.selectDistinct(TABLE_NAME).from(DAYS).where(NEWS.isNotNull()).fetchSet(TABLE_NAME);
  }

  /** A day that has changed since it was read stays unreported. */
  public void markReported(String table, Collection<BuiltDay> days) {
    sql.transaction(
        transaction ->
            days.forEach(
                day ->
                    transaction
                        .dsl()
                        .update(DAYS)
                        .setNull(NEWS)
                        .where(
                            BuiltDays.thatBuild(table, day),
                            CHECKS.eq(LedgerJson.write(day.checks()).toString()))
                        .execute()));
  }

  /** The days for which the after-publish command has yet to succeed. */
  public NavigableSet<Day> awaitingAfterPublish(String table) {
    return new TreeSet<>(
        sql.select(DS)
            .from(DAYS)
            .where(TABLE_NAME.eq(table), COMMAND_DUE.eq(true))
            .fetch(row -> Day.parse(row.value1())));
  }

  public void markAfterPublishDone(String table, BuiltDay day) {
    sql.update(DAYS).set(COMMAND_DUE, false).where(BuiltDays.thatBuild(table, day)).execute();
  }
}
