package dev.rollforward.merge.check;

import dev.rollforward.model.Check;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.model.CommitTime;
import dev.rollforward.model.Partition;
import dev.rollforward.model.Table;
import dev.rollforward.sql.ContinuityStatements;
import dev.rollforward.warehouse.Row;
import dev.rollforward.warehouse.Session;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Checks that every change fits the row that it changes. Its before image must equal the row, an
 * update or a delete must find a row, and an insert must find none. For example, if a row has num=1
 * and the next before image says num=2, an update was lost.
 */
public final class Continuity {
  public static final String NAME = "continuity";

  private final Session session;
  private final Table table;
  private final ContinuityStatements statements;

  /** The session must be the merge's own, because the check reads its scratch tables. */
  public Continuity(Session session, Table table, ContinuityStatements statements) {
    this.session = session;
    this.table = table;
    this.statements = statements;
  }

  /**
   * Compares only the changes after the last truncate, because the snapshot holds nothing older.
   */
  public Check afterTruncate() {
    statements.findBreaks(null, null).forEach(session::createScratch);
    return evaluate(" after the last truncate");
  }

  /** {@code overlapEnd} is the last commit time that the load may already hold, if there is one. */
  public Check against(Partition previous, @Nullable CommitTime overlapEnd) {
    statements.findBreaks(previous, overlapEnd).forEach(session::createScratch);
    return evaluate(overlapEnd == null ? "" : ", allowing for the load's overlap");
  }

  private Check evaluate(String scope) {
    Row totals = session.row(statements.totals());
    if (totals.count("changes") == 0) {
      return Check.notChecked(NAME, "no changes" + scope);
    }
    Findings findings = new Findings(table, totals);
    findings.addMismatches("before images that differ from the row");
    findings.add("updates and deletes without a row", "missing");
    findings.add("inserts and key changes onto a live key", "taken");
    if (findings.isEmpty()) {
      return new Check(
          NAME,
          CheckStatus.PASS,
          "changes that fit their rows%s: %s, of which %s had a before image to compare"
              .formatted(scope, totals.count("changes"), totals.count("before_images")),
          List.of());
    }
    return new Check(
        NAME,
        CheckStatus.FAIL,
        findings.toString(),
        session.rows(statements.samples()).stream().map(this::sample).toList());
  }

  private Check.Sample sample(Row event) {
    String problem =
        event.text("violation").isEmpty()
            ? EventText.operation(event) + " whose before image differs from the row"
            : EventText.existenceViolation(event);
    return new Check.Sample(
        event.key(table), problem + EventText.origin(event), Findings.differences(table, event));
  }
}
