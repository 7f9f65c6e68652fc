package dev.rollforward.ingest;

import dev.rollforward.model.RollforwardException;

/** A whole input cannot be read, or cannot be read further. */
public final class BadInputException extends RollforwardException {
  public BadInputException(String message) {
    super(message);
  }

  public BadInputException(String message, Throwable cause) {
    super(message, cause);
  }
}
