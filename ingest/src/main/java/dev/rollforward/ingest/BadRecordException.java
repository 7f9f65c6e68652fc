package dev.rollforward.ingest;

/**
 * One record cannot be stored exactly. The message gives the reason, and the caller adds the place.
 */
public final class BadRecordException extends Exception {
  public BadRecordException(String reason) {
    super(reason);
  }

  public BadRecordException(String reason, Throwable cause) {
    super(reason, cause);
  }
}
