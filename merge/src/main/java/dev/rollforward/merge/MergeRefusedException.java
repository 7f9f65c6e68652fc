package dev.rollforward.merge;

import dev.rollforward.model.RollforwardException;

/** The log allows more than one reading, and the merge will not guess. Nothing was written. */
public final class MergeRefusedException extends RollforwardException {
  public MergeRefusedException(String message) {
    super(message);
  }
}
