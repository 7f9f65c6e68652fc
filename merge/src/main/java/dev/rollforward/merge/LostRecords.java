package dev.rollforward.merge;

import dev.rollforward.model.Day;
import dev.rollforward.model.IdChecksum;
import dev.rollforward.warehouse.RecordIds;
import dev.rollforward.warehouse.Session;
import dev.rollforward.warehouse.Warehouse;
import java.util.Optional;
import java.util.stream.LongStream;

/**
 * Finds out whether the records that a log partition lost have been ingested again. A count cannot
 * show that, because repeats and new changes would count too.
 *
 * <p>The checksum of the lost records is that of all stored records, less that of the present ones.
 * A partition usually loses a run of neighbouring ids. So they are back if some run of its present
 * ids has that checksum.
 */
public final class LostRecords {
  /** Their hashes are held in memory. */
  public static final int MAX_RECORDS = 10_000_000;

  private LostRecords() {}

  /**
   * Returns the checksum of the lost records if they are all back. Empty if that cannot be shown.
   */
  public static Optional<IdChecksum> findAgain(
      Warehouse warehouse, MergeRules rules, Day partition, IdChecksum stored) {
    LongStream.Builder hashes = LongStream.builder();
    try (Session session = warehouse.openSession()) {
      session.query(
          rules.logStatements(warehouse.dialect()).ids(partition, MAX_RECORDS),
          row -> hashes.add(RecordIds.checksum(row.text("record_id")).sum()));
    }
    return findIn(hashes.build().toArray(), stored);
  }

  /** The hashes are in the order of their ids. The array is overwritten. */
  static Optional<IdChecksum> findIn(long[] hashes, IdChecksum stored) {
    IdChecksum lost = stored.minus(new IdChecksum(hashes.length, LongStream.of(hashes).sum()));
    // The first search allows repeats among the lost records. The second allows them among the
    // present ones.
    boolean isBack =
        hasRun(hashes, hashes.length, lost) || hasRun(hashes, removeRepeats(hashes), lost);
    return isBack ? Optional.of(lost) : Optional.empty();
  }

  private static boolean hasRun(long[] hashes, int length, IdChecksum wanted) {
    if (wanted.records() <= 0) {
      return wanted.equals(IdChecksum.NONE);
    }
    IdChecksum run = IdChecksum.NONE;
    for (int i = 0; i < length; i++) {
      run = run.plus(new IdChecksum(1, hashes[i]));
      if (run.records() > wanted.records()) {
        run = run.minus(new IdChecksum(1, hashes[i - (int) wanted.records()]));
      }
      if (run.equals(wanted)) {
        return true;
      }
    }
    return false;
  }

  /** Moves the different hashes to the front, and returns their number. */
  private static int removeRepeats(long[] hashes) {
    int length = 0;
    for (long hash : hashes) {
      if (length == 0 || hashes[length - 1] != hash) {
        hashes[length++] = hash;
      }
    }
    return length;
  }
}
