package dev.rollforward.ingest.text;

/** A JSON number or boolean, with its text exactly as it was written. */
public record Literal(String text) {
  @Override
  public String toString() {
    return text;
  }
}
