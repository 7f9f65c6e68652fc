package dev.rollforward.merge;

import dev.rollforward.model.RollforwardException;

/** The log is ambiguous, and the merge does not guess. Nothing was written. */
public final class MergeRefusedException extends RollforwardException {
  public MergeRefusedException(String message) {
    super(message);
  }
}
