package dev.rollforward.reconcile.stats;

/** The kinds of process, in the order that a change passes them. A data pump is an Extract. */
enum Role {
  EXTRACT,
  REPLICAT;

  @Override
  public String toString() {
    return this == EXTRACT ? "Extract" : "Replicat";
  }
}
