package dev.rollforward.ledger;

import dev.rollforward.model.IdChecksum;

/**
 * What ingest has stored in one log partition, and what is known of its losses.
 *
 * @param replaced the lost records that were found again, so that they no longer count as missing
 * @param acceptedRecords how many records were missing when a backfill accepted the loss
 * @param acceptedLosses how many losses backfills have accepted, including those that have ended
 * @param isDropped whether retention dropped the partition
 * @param searched names the partition's state when the lost records were last searched for in vain
 */
public record Receipt(
    IdChecksum stored,
    IdChecksum replaced,
    Acceptance acceptance,
    long acceptedRecords,
    long acceptedLosses,
    boolean isDropped,
    String searched) {
  public static final Receipt NONE =
      new Receipt(IdChecksum.NONE, IdChecksum.NONE, Acceptance.NONE, 0, 0, false, "");

  /** Whether a backfill has accepted a loss. The names are stored. */
  public enum Acceptance {
    NONE,
    UNTIL_FOUND,
    /** The receipt does not know all the lost records, so they can never be found again. */
    FOR_GOOD
  }

  /** What the partition should hold. */
  public IdChecksum expected() {
    return stored.minus(replaced);
  }

  public boolean isAccepted() {
    return acceptance != Acceptance.NONE;
  }

  public Receipt afterFinding(IdChecksum lost) {
    Acceptance left = acceptance == Acceptance.FOR_GOOD ? acceptance : Acceptance.NONE;
    return new Receipt(stored, replaced.plus(lost), left, 0, acceptedLosses, false, "");
  }

  public Receipt afterSearching(String state) {
    return new Receipt(
        stored, replaced, acceptance, acceptedRecords, acceptedLosses, isDropped, state);
  }

  public Receipt accepting(Acceptance given, long missing) {
    Acceptance longest = acceptance == Acceptance.FOR_GOOD ? acceptance : given;
    return new Receipt(
        stored, replaced, longest, Math.max(0, missing), acceptedLosses + 1, false, searched);
  }

  public Receipt dropped() {
    return new Receipt(
        stored, replaced, acceptance, acceptedRecords, acceptedLosses, true, searched);
  }
}
