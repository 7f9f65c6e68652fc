package dev.rollforward.reconcile.stats.counters;

import java.util.Locale;

/** The name of a table in the source. Names are compared from their end, ignoring case. */
public record TableName(String text) {
  /** The name without its schema, in lower case: {@code orders} for {@code APP.ORDERS}. */
  public String lastPart() {
    String folded = folded();
    return folded.substring(folded.lastIndexOf('.') + 1);
  }

  /** {@code APP.ORDERS} matches {@code PDB1.APP.ORDERS}, but not {@code OLD.ORDERS}. */
  public boolean matches(TableName other) {
    String ours = "." + folded();
    String theirs = "." + other.folded();
    return ours.endsWith(theirs) || theirs.endsWith(ours);
  }

  private String folded() {
    return text.strip().replace("\"", "").toLowerCase(Locale.ROOT);
  }

  @Override
  public String toString() {
    return text;
  }
}
