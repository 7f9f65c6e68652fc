package dev.rollforward.merge;

import dev.rollforward.model.CommitTime;
import dev.rollforward.model.Table;
import dev.rollforward.sql.ChangeStatements;
import dev.rollforward.sql.Dialect;
import dev.rollforward.sql.Scratch;
import dev.rollforward.warehouse.Row;
import dev.rollforward.warehouse.Session;

/**
 * Part of a log in a session's scratch tables, each change once, whatever ids it came under.
 *
 * @param statements read those tables
 * @param records how many of the log's records were committed since the time that was given
 * @param hasCopies whether any change has the time and content of one with another id
 */
record DistinctChanges(ChangeStatements statements, long records, boolean hasCopies) {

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
    return sift(session, statements, since);
  }

  /** Finds the repeats in a table of changes that is already made. */
  static DistinctChanges sift(Session session, ChangeStatements statements, CommitTime since) {
    session.createScratch(statements.busyKeys());
    session.createScratch(statements.copies());
    Row counted = session.row(statements.countCopies(since));
    if (counted.count("twins") == 0) {
      return new DistinctChanges(statements, counted.count("records"), false);
    }
    statements.findRepeats().forEach(session::createScratch);
    return new DistinctChanges(statements.withoutResent(), counted.count("records"), true);
  }
}
