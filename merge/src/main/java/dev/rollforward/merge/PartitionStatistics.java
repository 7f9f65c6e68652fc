package dev.rollforward.merge;

import dev.rollforward.model.CommitTime;
import dev.rollforward.model.Day;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one partition of a log holds, by business day. A log only grows, so one that holds less than
 * it did has lost records.
 *
 * @param beforeLoss what it held before it lost records; null if it has lost none
 * @param lateRecords how many it has gained since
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

  /** The statistics after the partition has been read again. */
  public PartitionStatistics next(
      String newVersion, String newSettings, Map<Day, CommitRange> found) {
    if (beforeLoss == null) {
      return new PartitionStatistics(
          newVersion, newSettings, found, covers(found, ranges) ? null : ranges, 0);
    }
    // The same first change tells a partition that was filled again from one of late changes.
    boolean isRestored =
        !beforeLoss.isEmpty()
            && covers(found, beforeLoss)
            && firstTime(found).equals(firstTime(beforeLoss))
            && lowestRanks(found).containsAll(lowestRanks(beforeLoss));
    return isRestored
        ? new PartitionStatistics(newVersion, newSettings, found, null, 0)
        : new PartitionStatistics(
            newVersion,
            newSettings,
            found,
            beforeLoss,
            lateRecords + Math.max(0, records(found) - records(ranges)));
  }

  /** As it will be once it is dropped. Whatever it is then found to hold has come late. */
  public PartitionStatistics emptied() {
    return new PartitionStatistics(
        version, settings, Map.of(), beforeLoss == null ? ranges : beforeLoss, lateRecords);
  }

  /** The days that this partition has lost records of, each with how many it ever held. */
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

  private static List<String> lowestRanks(Map<Day, CommitRange> survey) {
    return survey.values().stream().map(CommitRange::lowestRank).toList();
  }

  private static long records(Map<Day, CommitRange> survey) {
    return survey.values().stream().mapToLong(CommitRange::records).sum();
  }

  private static CommitTime firstTime(Map<Day, CommitRange> survey) {
    return Collections.min(survey.values().stream().map(CommitRange::firstTime).toList());
  }
}
