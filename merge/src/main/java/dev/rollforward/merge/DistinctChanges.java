package dev.rollforward.merge;

import dev.rollforward.model.CommitTime;
import dev.rollforward.model.Table;
import dev.rollforward.sql.ChangeStatements;
import dev.rollforward.sql.Dialect;
import dev.rollforward.sql.Scratch;
import dev.rollforward.warehouse.Row;
import dev.rollforward.warehouse.Session;

/**
 * Part of a log, copied into a session's scratch tables. Each change is there once, even if it was
 * resent under a new id.
 *
 * @param statements the statements that read those tables
 * @param records the number of log records that were committed since the given time
 * @param hasDuplicateCandidates whether two changes with different ids have the same time and
 *     content
 */
public record DistinctChanges(
    ChangeStatements statements, long records, boolean hasDuplicateCandidates) {

  static DistinctChanges read(
      Session session,
      Dialect dialect,
      Table table,
      ChangeStatements.Selection selection,
      CommitTime since) {
    ChangeStatements statements = new ChangeStatements(dialect, Scratch.unique(table));
    session.createScratch(
        statements.changes(
            selection,
            session.row(statements.countRepeatedIds(selection)).count("repeated_ids") > 0));
    return findRepeats(session, statements, since);
  }

  /** Finds the repeats in a scratch table of changes that already exists. */
  public static DistinctChanges findRepeats(
      Session session, ChangeStatements statements, CommitTime since) {
    session.createScratch(statements.multiChangeKeys());
    session.createScratch(statements.duplicateCandidates());
    Row counted = session.row(statements.countDuplicateCandidates(since));
    if (counted.count("duplicate_candidates") == 0) {
      return new DistinctChanges(statements, counted.count("records"), false);
    }
    statements.findRepeats().forEach(session::createScratch);
    return new DistinctChanges(statements.withoutResent(), counted.count("records"), true);
  }
}
