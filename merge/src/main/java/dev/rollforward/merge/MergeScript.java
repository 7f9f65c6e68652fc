package dev.rollforward.merge;

import dev.rollforward.model.Day;
import dev.rollforward.sql.BalanceStatements;
import dev.rollforward.sql.ChangeStatements;
import dev.rollforward.sql.ContinuityStatements;
import dev.rollforward.sql.Dialect;
import dev.rollforward.sql.MergeStatements;
import dev.rollforward.sql.Scratch;
import dev.rollforward.sql.SnapshotStatements;
import dev.rollforward.sql.Sql;
import java.util.StringJoiner;
import java.util.stream.Stream;

/**
 * Prints a day's statements as one script for a person to read. A real merge chooses between some
 * statements by what it finds in the log. The script shows each choice under its condition.
 */
public final class MergeScript {
  private final StringJoiner text = new StringJoiner("\n\n", "", "\n");

  private MergeScript() {}

  public static String of(MergePlan plan, Dialect dialect) {
    MergeRules rules = plan.rules();
    Day day = plan.day();
    if (plan.isLoadDay()) {
      return "-- %s has a load for %s. That is its snapshot, and no change is applied to it.\n"
          .formatted(rules.table().name(), day);
    }
    Scratch scratch = new Scratch(rules.table(), day.toString());
    ChangeStatements changes = new ChangeStatements(dialect, scratch);
    MergeStatements merge = new MergeStatements(changes);
    BalanceStatements balance = new BalanceStatements(changes);
    MergeScript script =
        new MergeScript()
            .step(
                "1. Profile the log of %s for %s. Whatever can stop the merge does so here."
                    .formatted(rules.table().name(), day),
                changes.countRepeatedIds(plan.selection()))
            .step(
                "    If repeated_ids is 0, this leaves out its GROUP BY:",
                changes.changes(plan.selection(), true),
                changes.multiChangeKeys(),
                changes.duplicateCandidates(),
                changes.countDuplicateCandidates(plan.dayStart()))
            .step(
                "1a. If duplicate_candidates is above 0. The later statements then leave out the"
                    + " changes that is_resent marks:",
                changes.findRepeats().toArray(Sql[]::new))
            .step(
                "1b. In any case:", changes.minutes(plan.window()), merge.profile(plan.dayStart()))
            .step("2. Fold the log alone.", merge.events())
            .step(
                "    Or, if all_truncates is above 0. The checks then read only these events:",
                new MergeStatements(changes.withTruncate()).events())
            .step("2a. If partial_updates is 0:", merge.foldWholeRows())
            .step("2b. Otherwise:", merge.spans(), merge.links(0), merge.countLongLinks(0))
            .step("    Repeated until long_links is 0:", merge.links(1))
            .step("    Then:", merge.rowEvents(1), merge.foldPartialRows())
            .step("3a. Apply, if all_truncates is above 0:", merge.applyAfterTruncate(day))
            .step("3b. Otherwise, after 2a:", merge.applyWholeRows(plan.start(), day))
            .step("3c. Otherwise, after 2b:", merge.applyPartialRows(plan.start(), day))
            .step(
                "4. Check the row balance.",
                new SnapshotStatements(dialect, scratch).countRows(plan.start()),
                balance.netChange(),
                balance.countKeys(plan.target()));
    if (rules.checksContinuity()) {
      script
          .step("5a. Check continuity, after 3b:", continuity(plan, changes, false))
          .step("5b. After 3c:", continuity(plan, changes, true));
    }
    return script.text.toString();
  }

  private static Sql[] continuity(MergePlan plan, ChangeStatements changes, boolean partial) {
    ContinuityStatements statements = new ContinuityStatements(changes, plan.dayStart(), partial);
    return Stream.concat(
            statements.findBreaks(plan.start(), plan.overlapEnd().orElse(null)).stream(),
            Stream.of(statements.totals()))
        .toArray(Sql[]::new);
  }

  private MergeScript step(String heading, Sql... statements) {
    text.add("-- ==== " + heading);
    for (Sql statement : statements) {
      text.add(statement.text());
    }
    return this;
  }
}
