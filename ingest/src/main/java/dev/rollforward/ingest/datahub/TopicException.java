package dev.rollforward.ingest.datahub;

import dev.rollforward.model.RollforwardException;
import java.util.stream.Stream;

/** A topic cannot be used. The message is the reason and the remedy, and holds no credentials. */
public final class TopicException extends RollforwardException {
  private final String code;

  TopicException(String message) {
    this(message, "");
  }

  TopicException(String message, String code) {
    super(message);
    this.code = code;
  }

  /** Whether the service refused with one of these error codes. */
  boolean is(String... codes) {
    return Stream.of(codes).anyMatch(code::equalsIgnoreCase);
  }
}
