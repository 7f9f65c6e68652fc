package dev.rollforward.warehouse;

/**
 * The amount that a warehouse bills for some statements.
 *
 * @param billedBytes the sum of each statement's input multiplied by its complexity
 */
public record Cost(long inputBytes, double billedBytes) {

  public Cost plus(Cost other) {
    return new Cost(inputBytes + other.inputBytes, billedBytes + other.billedBytes);
  }
}
