package dev.rollforward.model;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/**
 * A failure to show to the user. The message says what failed, why, what state things are in, and
 * what to do.
 */
public class RollforwardException extends RuntimeException {
  public RollforwardException(String message) {
    super(message);
  }

  public RollforwardException(String message, Throwable cause) {
    super(message, cause);
  }

  /** Describes a file error. Java's own message is often only the path. */
  public static String reasonOf(IOException error) {
    if (error instanceof NoSuchFileException) {
      return "there is no such file or folder: " + error.getMessage();
    }
    if (error instanceof AccessDeniedException) {
      return "permission is denied: " + error.getMessage();
    }
    if (error instanceof FileAlreadyExistsException) {
      return "a file is in the way: " + error.getMessage();
    }
    return Objects.toString(error.getMessage(), error.toString());
  }
}
