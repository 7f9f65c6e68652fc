package dev.rollforward.model;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/**
 * Work that could not be done. The message is complete for a user: what failed, why, what state
 * things are in, and what to do.
 */
public class RollforwardException extends RuntimeException {
  public RollforwardException(String message) {
    super(message);
  }

  public RollforwardException(String message, Throwable cause) {
    super(message, cause);
  }

  /** The reason for a file fault. Java often gives only the path as the message. */
  public static String reasonOf(IOException fault) {
    if (fault instanceof NoSuchFileException) {
      return "there is no such file or folder: " + fault.getMessage();
    }
    if (fault instanceof AccessDeniedException) {
      return "permission is denied: " + fault.getMessage();
    }
    if (fault instanceof FileAlreadyExistsException) {
      return "a file is in the way: " + fault.getMessage();
    }
    return Objects.toString(fault.getMessage(), fault.toString());
  }
}
