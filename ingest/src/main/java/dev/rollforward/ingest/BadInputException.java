package dev.rollforward.ingest;

import dev.rollforward.model.RollforwardException;

/** An input cannot be read at all, or cannot be read any further. */
public final class BadInputException extends RollforwardException {
  public BadInputException(String message) {
    super(message);
  }

  public BadInputException(String message, Throwable cause) {
    super(message, cause);
  }
}
