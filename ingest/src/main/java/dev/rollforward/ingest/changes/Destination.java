package dev.rollforward.ingest.changes;

import dev.rollforward.ingest.BadRecordException;
import dev.rollforward.model.CommitTime;

/** A place besides the log where one table's changes go. */
public interface Destination {
  String table();

  /**
   * Checks that a change, which the log has taken, fits here exactly. Nothing is sent until the
   * result is run.
   */
  Runnable prepare(Change change, CommitTime committed) throws BadRecordException;

  /** Once this returns, every change is delivered. After a failure some may be: send them again. */
  void flush();
}
