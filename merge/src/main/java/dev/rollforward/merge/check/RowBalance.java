package dev.rollforward.merge.check;

import dev.rollforward.model.Check;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.model.CommitTime;
import dev.rollforward.model.Partition;
import dev.rollforward.model.Table;
import dev.rollforward.sql.BalanceStatements;
import dev.rollforward.sql.ChangeStatements;
import dev.rollforward.sql.Sql;
import dev.rollforward.warehouse.Row;
import dev.rollforward.warehouse.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Rows before + inserts - deletes equals rows after, and no key is there twice. The rows are
 * counted in the published snapshot, so the check also catches a fault of the merge itself.
 */
public final class RowBalance {
  public static final String NAME = "row-balance";

  private final Session session;
  private final Table table;
  private final Partition published;
  private final BalanceStatements statements;

  /** The session and the scratch tables are those of the merge that publishes the snapshot. */
  public RowBalance(Session session, ChangeStatements changes, Partition published) {
    this.session = session;
    this.table = changes.scratch().table();
    this.published = published;
    this.statements = new BalanceStatements(changes);
  }

  public record Outcome(long rowsAfter, Check check) {}

  public long rowsIn(Partition snapshot) {
    return session.row(statements.countRows(snapshot)).count("row_count");
  }

  public Outcome afterCopy(long rowsBefore) {
    return judge(rowsBefore, rowsBefore + " rows, unchanged", 0, List::of, List.of());
  }

  public Outcome afterTruncate() {
    Row net = session.row(statements.netChange());
    return judge(
        net.count("inserts") - net.count("deletes"),
        sum("0 rows after the truncate", net),
        net.count("empty_moves"),
        () -> explain(null),
        List.of());
  }

  /**
   * Checks a snapshot that was built on another.
   *
   * @param overlapEnd the last commit time that the load may already hold, if any
   * @param partial whether the merge folded partial rows
   */
  public Outcome afterChanges(
      Partition start, long startRows, @Nullable CommitTime overlapEnd, boolean partial) {
    Row net = session.row(statements.netChange());
    long expected = startRows + net.count("inserts") - net.count("deletes");
    String sum = sum(startRows + " rows on " + start.day(), net);
    if (overlapEnd == null) {
      return judge(expected, sum, net.count("empty_moves"), () -> explain(start), List.of());
    }
    session.createScratch(statements.surprises(start, overlapEnd));
    long allowance = session.row(statements.overlapAllowance()).count("allowance");
    return judge(
        expected + allowance,
        sum + (allowance < 0 ? " - " : " + ") + Math.abs(allowance) + " for the load's overlap",
        net.count("empty_moves"),
        this::sampleSurprises,
        partial ? unknownColumns(overlapEnd) : List.of());
  }

  private static String sum(String start, Row net) {
    return start + " + " + net.count("inserts") + " inserts - " + net.count("deletes") + " deletes";
  }

  private Outcome judge(
      long expected,
      String sum,
      long emptyMoves,
      Supplier<List<Check.Sample>> causes,
      List<Check.Sample> incomplete) {
    Row counted = session.row(statements.countKeys(published));
    long rows = counted.count("row_count");
    List<String> problems = new ArrayList<>();
    List<Check.Sample> samples = new ArrayList<>();
    if (rows != expected) {
      problems.add(sum + " = " + expected + ", but the snapshot has " + rows);
      samples.addAll(causes.get());
    } else if (emptyMoves > 0) {
      // Such a move adds a row and can overwrite another, so the count alone would hide it.
      problems.add("key changes of a row that had already left its key: " + emptyMoves);
      samples.addAll(causes.get());
    }
    if (counted.count("repeated_keys") > 0) {
      problems.add(
          "rows whose key is there more than once, beyond the first:  "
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
    return new Outcome(rows, check);
  }

  private List<Check.Sample> explain(@Nullable Partition start) {
    session.createScratch(statements.surprises(start, null));
    return sampleSurprises();
  }

  private List<Check.Sample> sampleSurprises() {
    return samples(
        statements.sampleSurprises(), row -> EventText.surprise(row) + EventText.origin(row));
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
