package dev.rollforward.reconcile.stats.counters;

/** GoldenGate's processes, in the order that a change passes them. A data pump is an Extract. */
public enum ProcessType {
  EXTRACT("EXTRACT", "Extract"),
  REPLICAT("REPLICAT", "Replicat");

  final String inJson;
  final String inFingerprints;

  ProcessType(String inJson, String inFingerprints) {
    this.inJson = inJson;
    this.inFingerprints = inFingerprints;
  }

  @Override
  public String toString() {
    return this == EXTRACT ? "Extract" : "Replicat";
  }
}
