package dev.rollforward.reconcile.stats.counters;

/** What was counted for one table. A discarded insert counts as a discard and as an insert. */
public record OperationCounts(
    long inserts, long updates, long deletes, long upserts, long discards) {
  public static final OperationCounts ZERO = new OperationCounts(0, 0, 0, 0, 0);

  public OperationCounts plus(OperationCounts other) {
    return minus(ZERO.minus(other));
  }

  public OperationCounts minus(OperationCounts other) {
    return new OperationCounts(
        inserts - other.inserts,
        updates - other.updates,
        deletes - other.deletes,
        upserts - other.upserts,
        discards - other.discards);
  }

  /** Whether no count is lower than the same count of the other. */
  public boolean includes(OperationCounts other) {
    return inserts >= other.inserts
        && updates >= other.updates
        && deletes >= other.deletes
        && upserts >= other.upserts
        && discards >= other.discards;
  }

  public long operations() {
    return inserts + updates + deletes + upserts;
  }

  /** Stored fingerprints are made from this text, so it must not change. */
  public String fingerprintText() {
    return "Tally[inserts=%s, updates=%s, deletes=%s, upserts=%s, discards=%s]"
        .formatted(inserts, updates, deletes, upserts, discards);
  }
}
