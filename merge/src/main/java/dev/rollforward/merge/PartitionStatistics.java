package dev.rollforward.merge;

import dev.rollforward.model.CommitTime;
import dev.rollforward.model.Day;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The statistics of one log partition, by business day. A log only grows, so a partition that holds
 * less than before has lost records.
 *
 * @param version the partition's version when it was read
 * @param settings the {@link MergeRules#statisticsFingerprint} when it was read
 * @param beforeLoss its statistics before it lost records; null if it has lost none
 * @param lateRecords the number of records that it has gained since the loss
 */
public record PartitionStatistics(
    String version,
    String settings,
    Map<Day, CommitRange> ranges,
    @Nullable Map<Day, CommitRange> beforeLoss,
    long lateRecords) {
  /** The version of a partition that does not exist. */
  public static final String GONE = "";

  public static final PartitionStatistics NONE = new PartitionStatistics("", "", Map.of(), null, 0);

  /** The statistics of a partition that is gone, when nothing is known of what it held. */
  public static final PartitionStatistics UNKNOWN_LOSS =
      new PartitionStatistics(GONE, "", Map.of(), Map.of(), 0);

  /** The number of records that the partition holds now. */
  public long records() {
    return records(ranges);
  }

  /** The number of records that it holds or has held. */
  public long recordsEverHeld() {
    return beforeLoss == null ? records() : records(beforeLoss) + lateRecords;
  }

  /** Whether the partition is gone, and only the warehouse's marks say so. */
  public boolean isUnknownLoss() {
    return beforeLoss != null && beforeLoss.isEmpty();
  }

  /** Returns the statistics after the partition has been read again. */
  public PartitionStatistics next(
      String newVersion, String newSettings, Map<Day, CommitRange> found) {
    if (beforeLoss == null) {
      return new PartitionStatistics(
          newVersion, newSettings, found, covers(found, ranges) ? null : ranges, 0);
    }
    // A restored partition starts with the same first change as before. A partition that only
    // received late changes does not, however many it received.
    boolean isRestored =
        !beforeLoss.isEmpty()
            && covers(found, beforeLoss)
            && firstTime(found).equals(firstTime(beforeLoss))
            && lowestRanks(found).containsAll(lowestRanks(beforeLoss))
            && lastTime(found).compareTo(lastTime(beforeLoss)) >= 0;
    return isRestored
        ? new PartitionStatistics(newVersion, newSettings, found, null, 0)
        : stillShort(newVersion, newSettings, found);
  }

  /** Like {@link #next}, for a partition whose lost records are known not to be back. */
  public PartitionStatistics stillShort(
      String newVersion, String newSettings, Map<Day, CommitRange> found) {
    return new PartitionStatistics(
        newVersion,
        newSettings,
        found,
        beforeLoss,
        lateRecords + Math.max(0, records(found) - records(ranges)));
  }

  /**
   * Returns the statistics to store before the partition is dropped. Any records that it holds
   * afterwards count as late.
   */
  public PartitionStatistics emptied() {
    return new PartitionStatistics(
        version, settings, Map.of(), beforeLoss == null ? ranges : beforeLoss, lateRecords);
  }

  /**
   * Returns the days whose records this partition has lost, each with the number of records that it
   * ever held.
   */
  public Map<Day, Long> lostDays(Day partition) {
    Map<Day, Long> lost = new HashMap<>();
    if (beforeLoss != null) {
      lost.put(partition, lateRecords);
      beforeLoss.forEach((day, range) -> lost.merge(day, range.records(), Long::sum));
    }
    return lost;
  }

  private static boolean covers(Map<Day, CommitRange> now, Map<Day, CommitRange> before) {
    return before.isEmpty()
        || (records(now) >= records(before) && firstTime(now).compareTo(firstTime(before)) <= 0);
  }

  private static List<String> lowestRanks(Map<Day, CommitRange> byDay) {
    return byDay.values().stream().map(CommitRange::lowestRank).toList();
  }

  private static long records(Map<Day, CommitRange> byDay) {
    return byDay.values().stream().mapToLong(CommitRange::records).sum();
  }

  private static CommitTime firstTime(Map<Day, CommitRange> byDay) {
    return Collections.min(byDay.values().stream().map(CommitRange::firstTime).toList());
  }

  private static CommitTime lastTime(Map<Day, CommitRange> byDay) {
    return Collections.max(byDay.values().stream().map(CommitRange::lastTime).toList());
  }
}
