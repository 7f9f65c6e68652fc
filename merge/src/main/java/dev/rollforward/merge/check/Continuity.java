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
 * Every change fits the row as it stood: its before image agrees, an update or a delete finds a
 * row, and an insert does not. A change that does not fit shows that an earlier one was lost.
 */
public final class Continuity {
  public static final String NAME = "continuity";

  private final Session session;
  private final Table table;
  private final ContinuityStatements statements;

  /** The session and the scratch tables are those of the day's merge. */
  public Continuity(Session session, Table table, ContinuityStatements statements) {
    this.session = session;
    this.table = table;
    this.statements = statements;
  }

  /** Nothing from before the last truncate is in the snapshot, so nothing of it is compared. */
  public Check afterTruncate() {
    statements.findBreaks(null, null).forEach(session::createScratch);
    return judge(" after the last truncate");
  }

  /** The overlap ends at the last commit time that the load may already hold. */
  public Check against(Partition previous, @Nullable CommitTime overlapEnd) {
    statements.findBreaks(previous, overlapEnd).forEach(session::createScratch);
    return judge(overlapEnd == null ? "" : ", allowing for the load's overlap");
  }

  private Check judge(String scope) {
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
          "changes that fit their rows%s: %s, of which %s state earlier values"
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
        event.text("surprise").isEmpty()
            ? EventText.operation(event) + " whose before image differs from the row"
            : EventText.surprise(event);
    return new Check.Sample(
        event.key(table), problem + EventText.origin(event), Findings.differences(table, event));
  }
}
