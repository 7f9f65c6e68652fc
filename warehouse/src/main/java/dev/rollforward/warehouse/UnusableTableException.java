package dev.rollforward.warehouse;

/**
 * One table cannot be used until an operator acts. The warehouse and its other tables still work.
 */
public final class UnusableTableException extends WarehouseException {
  /** The message's first line says what is wrong. */
  public UnusableTableException(String message) {
    super(message);
  }
}
