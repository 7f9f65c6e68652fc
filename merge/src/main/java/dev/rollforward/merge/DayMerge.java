package dev.rollforward.merge;

import dev.rollforward.merge.check.Continuity;
import dev.rollforward.merge.check.LogOrderCheck;
import dev.rollforward.merge.check.RepeatsCheck;
import dev.rollforward.merge.check.RowBalance;
import dev.rollforward.model.Check;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.model.Counts;
import dev.rollforward.model.Partition;
import dev.rollforward.model.SafeText;
import dev.rollforward.model.Table;
import dev.rollforward.sql.ChangeStatements;
import dev.rollforward.sql.ContinuityStatements;
import dev.rollforward.sql.Dialect;
import dev.rollforward.sql.MergeStatements;
import dev.rollforward.sql.Scratch;
import dev.rollforward.sql.Sql;
import dev.rollforward.warehouse.Row;
import dev.rollforward.warehouse.Session;
import dev.rollforward.warehouse.Warehouse;
import java.util.ArrayList;
import java.util.List;

/** Builds, publishes and checks one day's snapshot. */
public final class DayMerge {
  private final Session session;
  private final Dialect dialect;
  private final MergePlan plan;
  private final Table table;
  private final Runnable fence;

  private DayMerge(Session session, Dialect dialect, MergePlan plan, Runnable fence) {
    this.session = session;
    this.dialect = dialect;
    this.plan = plan;
    this.table = plan.rules().table();
    this.fence = fence;
  }

  /**
   * After a failure the day's snapshot is either unchanged or completely new, and running again is
   * safe.
   *
   * @param fence runs just before the snapshot is published, and can prevent that by throwing
   * @throws MergeRefusedException if the log is ambiguous
   */
  public static MergedDay run(Warehouse warehouse, MergePlan plan, Runnable fence) {
    try (Session session = warehouse.openSession()) {
      DayMerge merge = new DayMerge(session, warehouse.dialect(), plan, fence);
      return plan.hasChanges() ? merge.applyChanges() : merge.copyPreviousDay();
    }
  }

  private MergedDay copyPreviousDay() {
    RowBalance balance =
        new RowBalance(
            session, new ChangeStatements(dialect, Scratch.unique(table)), plan.target());
    long rowsBefore = countRows(plan.yesterday());
    String version = session.copy(plan.yesterday(), plan.target(), fence);
    RowBalance.Result result = balance.afterCopy(rowsBefore);
    Check check = result.check();
    if (plan.isLoadDay() && check.status() == CheckStatus.PASS) {
      check = Check.notChecked(RowBalance.NAME, Check.DAY_IS_A_LOAD);
    }
    return new MergedDay(
        version,
        new Counts(0, 0, 0, 0, 0, rowsBefore, result.rowsAfter()),
        List.of(
            check,
            Check.notChecked(
                Continuity.NAME,
                plan.isLoadDay() ? Check.DAY_IS_A_LOAD : "the day has no changes")));
  }

  private MergedDay applyChanges() {
    DistinctChanges changes =
        DistinctChanges.read(session, dialect, table, plan.selection(), plan.dayStart());
    ClockCheck.run(session, dialect, plan, changes);
    MergeStatements statements = new MergeStatements(changes.statements());
    Row profile = session.row(statements.profile(plan.dayStart()));
    if (profile.count("ambiguous_updates") > 0 && plan.rules().updates() == NullMeaning.UNSTATED) {
      throw ambiguity(session.row(statements.firstAmbiguousUpdate()));
    }
    Shape shape =
        new Shape(profile.count("all_truncates") > 0, profile.count("partial_updates") > 0);
    ChangeStatements replayed =
        shape.truncated() ? changes.statements().withTruncate() : changes.statements();
    fold(new MergeStatements(replayed), shape);

    RowBalance balance = new RowBalance(session, replayed, plan.target());
    long rowsBefore = countRows(plan.yesterday());
    Session pruned =
        shape.truncated() ? session : session.pruneToKeys(plan.start(), statements.touchedKeys());
    String version = pruned.overwrite(plan.target(), apply(statements, shape), fence);

    RowBalance.Result result = checkBalance(balance, rowsBefore, shape);
    List<Check> checks =
        new ArrayList<>(List.of(result.check(), checkContinuity(pruned, replayed, shape)));
    if (changes.hasDuplicateCandidates()) {
      RepeatsCheck.of(
              table, session.rows(changes.statements().suspectedDuplicates(plan.dayStart())))
          .ifPresent(checks::add);
    }
    if (table.adoptedLog() != null) {
      checks.add(LogOrderCheck.of(session.rows(statements.sharedIds(plan.dayStart()))));
    }
    return new MergedDay(
        version,
        counts(profile, changes.records(), rowsBefore, result.rowsAfter()),
        List.copyOf(checks));
  }

  /** The kinds of change that the merge has found. They decide which statements it needs. */
  private record Shape(boolean truncated, boolean partial) {}

  private void fold(MergeStatements statements, Shape shape) {
    session.createScratch(statements.events());
    if (!shape.partial()) {
      session.createScratch(statements.foldWholeRows());
      return;
    }
    session.createScratch(statements.spans());
    int round = 0;
    session.createScratch(statements.links(round));
    while (session.row(statements.countLongLinks(round)).count("long_links") > 0) {
      round++;
      session.createScratch(statements.links(round));
    }
    session.createScratch(statements.rowEvents(round));
    session.createScratch(statements.foldPartialRows());
  }

  private Sql apply(MergeStatements statements, Shape shape) {
    if (shape.truncated()) {
      return statements.applyAfterTruncate(plan.day());
    }
    return shape.partial()
        ? statements.applyPartialRows(plan.start(), plan.day())
        : statements.applyWholeRows(plan.start(), plan.day());
  }

  private RowBalance.Result checkBalance(RowBalance balance, long rowsBefore, Shape shape) {
    if (shape.truncated()) {
      return balance.afterTruncate();
    }
    long startRows = plan.start().equals(plan.yesterday()) ? rowsBefore : countRows(plan.start());
    return balance.afterChanges(
        plan.start(), startRows, plan.overlapEnd().orElse(null), shape.partial());
  }

  private Check checkContinuity(Session pruned, ChangeStatements changes, Shape shape) {
    if (!plan.rules().checksContinuity()) {
      return Check.notChecked(Continuity.NAME, "turned off in the settings");
    }
    Continuity continuity =
        new Continuity(
            pruned, table, new ContinuityStatements(changes, plan.dayStart(), shape.partial()));
    return shape.truncated()
        ? continuity.afterTruncate()
        : continuity.against(plan.start(), plan.overlapEnd().orElse(null));
  }

  private long countRows(Partition snapshot) {
    return RowBalance.countRows(session, dialect, table, snapshot);
  }

  private static Counts counts(Row profile, long records, long rowsBefore, long rowsAfter) {
    long inserts = profile.count("inserts");
    long updates = profile.count("updates");
    long deletes = profile.count("deletes");
    long truncates = profile.count("truncates");
    long duplicates = records - inserts - updates - deletes - truncates;
    return new Counts(inserts, updates, deletes, truncates, duplicates, rowsBefore, rowsAfter);
  }

  private MergeRefusedException ambiguity(Row update) {
    return plan.refusal(
        "the update %s of %s, committed at %s, has NULL in %s. This log does not say whether that means \"set to NULL\" or \"unchanged\"."
            .formatted(
                SafeText.excerpt(update.text("record_id")),
                SafeText.ofKey(update.key(table)),
                update.text("readtime"),
                update.text("ambiguous_column")),
        """
        Under tables.%s, set one of:
          updates: whole-row        if GoldenGate sends every column, so NULL is NULL
          updates: changed-columns  if it sends only what changed, so NULL is unchanged\
        """
            .formatted(table.name()));
  }
}
