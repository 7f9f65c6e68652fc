package dev.rollforward.ledger;

import static dev.rollforward.ledger.generated.Tables.DAYS;

import dev.rollforward.model.Day;
import java.util.Collection;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jooq.DSLContext;

/** Which built days still wait for a report, or for their table's after-publish command. */
public final class DayNotifications {
  private final DSLContext sql;

  DayNotifications(DSLContext sql) {
    this.sql = sql;
  }

  /**
   * The days that were built, or got a new verdict, since their last report. Each value says why
   * the day was rebuilt, and is empty if it was not.
   */
  public NavigableMap<Day, String> unreported(String table) {
    return new TreeMap<>(
        sql.select(DAYS.DS, DAYS.UNREPORTED)
            .from(DAYS)
            .where(DAYS.TABLE_NAME.eq(table), DAYS.UNREPORTED.isNotNull())
            .fetchMap(row -> Day.parse(row.value1()), row -> row.value2()));
  }

  public Set<String> tablesWithUnreportedDays() {
    return sql.selectDistinct(DAYS.TABLE_NAME)
        .from(DAYS)
        .where(DAYS.UNREPORTED.isNotNull())
        .fetchSet(DAYS.TABLE_NAME);
  }

  /** A day that has changed since it was read stays unreported. */
  public void markReported(String table, Collection<BuiltDay> days) {
    sql.transaction(
        transaction -> {
          for (BuiltDay day : days) {
            String checks = LedgerJson.write(day.checks()).toString();
            transaction
                .dsl()
                .update(DAYS)
                .setNull(DAYS.UNREPORTED)
                .where(BuiltDays.isBuild(table, day), DAYS.CHECKS.eq(checks))
                .execute();
          }
        });
  }

  /** The days for which the after-publish command has not succeeded yet. */
  public NavigableSet<Day> awaitingAfterPublish(String table) {
    return new TreeSet<>(
        sql.select(DAYS.DS)
            .from(DAYS)
            .where(DAYS.TABLE_NAME.eq(table), DAYS.COMMAND_DUE.eq(true))
            .fetch(row -> Day.parse(row.value1())));
  }

  public void markAfterPublishDone(String table, BuiltDay day) {
    sql.update(DAYS).set(DAYS.COMMAND_DUE, false).where(BuiltDays.isBuild(table, day)).execute();
  }
}
