package dev.rollforward.merge.check;

import dev.rollforward.model.Check;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.model.CommitTime;
import dev.rollforward.model.Partition;
import dev.rollforward.model.Table;
import dev.rollforward.sql.BalanceStatements;
import dev.rollforward.sql.ChangeStatements;
import dev.rollforward.sql.Dialect;
import dev.rollforward.sql.Scratch;
import dev.rollforward.sql.SnapshotStatements;
import dev.rollforward.sql.Sql;
import dev.rollforward.warehouse.Row;
import dev.rollforward.warehouse.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Checks that rows before + inserts - deletes equals rows after, and that no key appears twice. It
 * counts the rows of the published snapshot, so it also catches a bug in the merge itself.
 */
public final class RowBalance {
  public static final String NAME = "row-balance";

  private final Session session;
  private final Table table;
  private final Partition published;
  private final BalanceStatements statements;

  /** The session must be the merge's own, because the check reads its scratch tables. */
  public RowBalance(Session session, ChangeStatements changes, Partition published) {
    this.session = session;
    this.table = changes.scratch().table();
    this.published = published;
    this.statements = new BalanceStatements(changes);
  }

  public record Result(long rowsAfter, Check check) {}

  public static long countRows(Session session, Dialect dialect, Table table, Partition snapshot) {
    Sql count = new SnapshotStatements(dialect, Scratch.unique(table)).countRows(snapshot);
    return session.row(count).count("row_count");
  }

  public Result afterCopy(long rowsBefore) {
    return evaluate(rowsBefore, rowsBefore + " rows, unchanged", 0, List::of, List.of());
  }

  public Result afterTruncate() {
    Row net = session.row(statements.netChange());
    return evaluate(
        net.count("inserts") - net.count("deletes"),
        sum("0 rows after the truncate", net),
        net.count("key_changes_without_row"),
        () -> explain(null),
        List.of());
  }

  /**
   * Checks a snapshot that was built on another.
   *
   * @param overlapEnd the last commit time that the load may already hold, if any
   * @param partial whether the merge folded partial rows
   */
  public Result afterChanges(
      Partition start, long startRows, @Nullable CommitTime overlapEnd, boolean partial) {
    Row net = session.row(statements.netChange());
    long expected = startRows + net.count("inserts") - net.count("deletes");
    String sum = sum(startRows + " rows on " + start.day(), net);
    if (overlapEnd == null) {
      return evaluate(
          expected, sum, net.count("key_changes_without_row"), () -> explain(start), List.of());
    }
    session.createScratch(statements.existenceViolations(start, overlapEnd));
    long allowance = session.row(statements.overlapAllowance()).count("allowance");
    return evaluate(
        expected + allowance,
        sum + (allowance < 0 ? " - " : " + ") + Math.abs(allowance) + " for the load's overlap",
        net.count("key_changes_without_row"),
        this::sampleExistenceViolations,
        partial ? unknownColumns(overlapEnd) : List.of());
  }

  private static String sum(String start, Row net) {
    return start + " + " + net.count("inserts") + " inserts - " + net.count("deletes") + " deletes";
  }

  private Result evaluate(
      long expected,
      String sum,
      long keyChangesWithoutRow,
      Supplier<List<Check.Sample>> causes,
      List<Check.Sample> incomplete) {
    Row counted = session.row(statements.countKeys(published));
    long rows = counted.count("row_count");
    List<String> problems = new ArrayList<>();
    List<Check.Sample> samples = new ArrayList<>();
    if (rows != expected) {
      problems.add(sum + " = " + expected + ", but the snapshot has " + rows);
      samples.addAll(causes.get());
    } else if (keyChangesWithoutRow > 0) {
      // Such a key change adds a row and can overwrite another, so the row count alone may not show
      // it.
      problems.add("key changes of a row that had already left its key: " + keyChangesWithoutRow);
      samples.addAll(causes.get());
    }
    if (counted.count("repeated_keys") > 0) {
      problems.add(
          "rows whose key is there more than once, beyond the first: "
              + counted.count("repeated_keys"));
      samples.addAll(
          samples(statements.repeatedKeys(published), row -> row.count("copies") + " rows"));
    }
    if (!incomplete.isEmpty()) {
      problems.add(
          "the load may already hold changes that leave columns unknown. Load a dump of a later"
              + " day");
      samples.addAll(incomplete);
    }
    Check check =
        problems.isEmpty()
            ? new Check(NAME, CheckStatus.PASS, sum + " = " + rows, List.of())
            : new Check(NAME, CheckStatus.FAIL, String.join("; ", problems), samples);
    return new Result(rows, check);
  }

  private List<Check.Sample> explain(@Nullable Partition start) {
    session.createScratch(statements.existenceViolations(start, null));
    return sampleExistenceViolations();
  }

  private List<Check.Sample> sampleExistenceViolations() {
    return samples(
        statements.sampleExistenceViolations(),
        row -> EventText.existenceViolation(row) + EventText.origin(row));
  }

  private List<Check.Sample> unknownColumns(CommitTime overlapEnd) {
    return samples(
        statements.unknownColumns(overlapEnd),
        row -> row.text("unsent_column") + " is unknown" + EventText.origin(row));
  }

  private List<Check.Sample> samples(Sql query, Function<Row, String> problem) {
    return session.rows(query).stream()
        .map(row -> new Check.Sample(row.key(table), problem.apply(row)))
        .toList();
  }
}
