package dev.rollforward.warehouse;

import dev.rollforward.model.RollforwardException;

/** The warehouse could not run a statement or store rows. */
public final class WarehouseException extends RollforwardException {
  public WarehouseException(String message) {
    super(message);
  }

  public WarehouseException(String message, Throwable cause) {
    super(message, cause);
  }
}
