package dev.rollforward.ledger;

import static dev.rollforward.ledger.generated.Tables.BINARY_GUESSES;

import dev.rollforward.ledger.generated.tables.records.BinaryGuessesRecord;
import dev.rollforward.model.Day;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jooq.DSLContext;

/** The binary columns in which a value that could be hex was read as base64, by day. */
public final class Guesses {
  private final DSLContext sql;

  Guesses(DSLContext sql) {
    this.sql = sql;
  }

  public NavigableMap<Day, Set<String>> of(String table) {
    NavigableMap<Day, Set<String>> columns = new TreeMap<>();
    for (BinaryGuessesRecord row : sql.fetch(BINARY_GUESSES, BINARY_GUESSES.TABLE_NAME.eq(table))) {
      columns
          .computeIfAbsent(Day.parse(row.getDs()), unused -> new TreeSet<>())
          .add(row.getColumnName());
    }
    return columns;
  }

  void add(String table, Day day, String column) {
    sql.insertInto(BINARY_GUESSES)
        .set(new BinaryGuessesRecord(table, day.toString(), column))
        .onConflictDoNothing()
        .execute();
  }

  /** A load takes the place of its day's changes, and so of the guesses in them. */
  public void replace(Lease lease, Day day, Set<String> columns) {
    sql.transaction(
        transaction -> {
          transaction
              .dsl()
              .deleteFrom(BINARY_GUESSES)
              .where(
                  BINARY_GUESSES.TABLE_NAME.eq(lease.table()), BINARY_GUESSES.DS.eq(day.toString()))
              .execute();
          columns.forEach(column -> new Guesses(transaction.dsl()).add(lease.table(), day, column));
        });
  }
}
