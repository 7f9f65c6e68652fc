package dev.rollforward.reconcile.stats;

import java.util.Locale;

/** A source's name for a table, compared as when changes are routed: from its end, in any case. */
record TableName(String text) {
  /** The table's own name, which all its spellings share. */
  String lastPart() {
    String folded = folded();
    return folded.substring(folded.lastIndexOf('.') + 1);
  }

  /** {@code PDB1.APP.ORDERS} may be {@code APP.ORDERS}, and {@code ARCHIVE.ORDERS} may not. */
  boolean mayBe(TableName other) {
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
