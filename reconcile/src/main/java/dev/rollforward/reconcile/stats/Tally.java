package dev.rollforward.reconcile.stats;

/** What a process counted for one table. A discard is also counted as the operation that it was. */
record Tally(long inserts, long updates, long deletes, long upserts, long discards) {
  static final Tally ZERO = new Tally(0, 0, 0, 0, 0);

  Tally plus(Tally other) {
    return minus(ZERO.minus(other));
  }

  Tally minus(Tally other) {
    return new Tally(
        inserts - other.inserts,
        updates - other.updates,
        deletes - other.deletes,
        upserts - other.upserts,
        discards - other.discards);
  }

  /** Whether counters that stood at the other tally can have risen to this one. */
  boolean includes(Tally other) {
    return inserts >= other.inserts
        && updates >= other.updates
        && deletes >= other.deletes
        && upserts >= other.upserts
        && discards >= other.discards;
  }

  long operations() {
    return inserts + updates + deletes + upserts;
  }
}
