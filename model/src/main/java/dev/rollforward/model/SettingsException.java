package dev.rollforward.model;

/** The settings or the command's arguments are wrong. Nothing was done. */
public final class SettingsException extends RollforwardException {
  public SettingsException(String message) {
    super(message);
  }

  public SettingsException(String message, Throwable cause) {
    super(message, cause);
  }
}
