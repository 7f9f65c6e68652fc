package dev.rollforward.pipeline.state;

import dev.rollforward.ledger.Receipt;
import dev.rollforward.merge.CommitRange;
import dev.rollforward.merge.LogIndex;
import dev.rollforward.merge.PartitionStatistics;
import dev.rollforward.model.Day;
import dev.rollforward.warehouse.Damage;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * One table's log.
 *
 * @param partitions the partitions in the warehouse, each with its version
 * @param statistics what each partition holds, including those that are gone
 * @param shortfalls how many records each partition lacks of those that ingest stored in it
 * @param receipts what ingest has stored in each partition
 * @param damaged the partitions whose files are not what was written. The index leaves them out.
 * @param lost the days after the first load that have lost records, each with how many it ever had
 */
public record TableLog(
    NavigableMap<Day, String> partitions,
    Map<Day, PartitionStatistics> statistics,
    NavigableMap<Day, Long> shortfalls,
    Map<Day, Receipt> receipts,
    Map<Day, Damage> damaged,
    LogIndex index,
    NavigableMap<Day, Long> lost) {

  public static TableLog of(
      NavigableMap<Day, String> partitions,
      Map<Day, PartitionStatistics> statistics,
      NavigableMap<Day, Long> shortfalls,
      Map<Day, Receipt> receipts,
      Map<Day, Damage> damaged,
      Snapshots snapshots) {
    Map<Day, PartitionStatistics> readable = new TreeMap<>(statistics);
    for (Day partition : damaged.keySet()) {
      readable.put(partition, readable.getOrDefault(partition, PartitionStatistics.NONE).emptied());
    }
    Map<Day, Map<Day, CommitRange>> ranges = new TreeMap<>();
    NavigableMap<Day, Long> lost = new TreeMap<>();
    readable.forEach(
        (partition, found) -> {
          ranges.put(partition, found.ranges());
          found.lostDays(partition).forEach((day, records) -> lost.merge(day, records, Long::sum));
        });
    LogIndex index = new LogIndex(ranges);
    shortfalls.forEach(
        (day, missing) -> lost.put(day, lost.getOrDefault(day, index.records(day)) + missing));
    lost.keySet().removeIf(day -> snapshots.loads().lowerKey(day) == null);
    return new TableLog(partitions, statistics, shortfalls, receipts, damaged, index, lost);
  }

  /** The partitions that have lost records in any other way than by retention. */
  public NavigableSet<Day> shortPartitions() {
    NavigableSet<Day> days = new TreeSet<>(shortfalls.keySet());
    statistics.forEach(
        (day, found) -> {
          if (found.beforeLoss() != null
              && !found.isUnknownLoss()
              && !receiptOf(day).isDropped()
              && new ReceiptAudit(day, receiptOf(day), found).shortfall() > 0) {
            days.add(day);
          }
        });
    return days;
  }

  public Receipt receiptOf(Day partition) {
    return receipts.getOrDefault(partition, Receipt.NONE);
  }

  boolean isUnknownLoss(Day partition) {
    return statistics.getOrDefault(partition, PartitionStatistics.NONE).isUnknownLoss();
  }
}
