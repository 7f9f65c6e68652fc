package dev.rollforward.ingest.changelog;

import dev.rollforward.ingest.BadRecordException;
import dev.rollforward.ingest.changes.Change;
import dev.rollforward.model.CommitTime;

/** A place besides the log where one table's changes go. */
public interface Destination {
  String table();

  /**
   * Checks that a change, which is already in the log, fits this destination exactly. Nothing is
   * sent until the result is run.
   */
  Runnable prepare(Change change, CommitTime committed) throws BadRecordException;

  /**
   * Once this returns, every change is delivered. After a failure only some may be, so send them
   * all again.
   */
  void flush();
}
