package dev.rollforward.pipeline.state;

import dev.rollforward.merge.CommitRange;
import dev.rollforward.merge.LogIndex;
import dev.rollforward.merge.PartitionStatistics;
import dev.rollforward.model.Day;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * One table's log.
 *
 * @param partitions the partitions in the warehouse, each with its version
 * @param statistics what each partition holds, including those that are gone
 * @param lost the days after the first load that have lost records, each with how many it ever had
 */
public record TableLog(
    NavigableMap<Day, String> partitions,
    Map<Day, PartitionStatistics> statistics,
    LogIndex index,
    NavigableMap<Day, Long> lost) {
  public static TableLog of(
      NavigableMap<Day, String> partitions,
      Map<Day, PartitionStatistics> statistics,
      Snapshots snapshots) {
    Map<Day, Map<Day, CommitRange>> ranges = new TreeMap<>();
    NavigableMap<Day, Long> lost = new TreeMap<>();
    statistics.forEach(
        (partition, found) -> {
          ranges.put(partition, found.ranges());
          found.lostDays(partition).forEach((day, records) -> lost.merge(day, records, Long::sum));
        });
    lost.keySet().removeIf(day -> snapshots.loads().lowerKey(day) == null);
    return new TableLog(partitions, statistics, new LogIndex(ranges), lost);
  }
}
