package dev.rollforward.pipeline.state;

import dev.rollforward.ingest.changelog.Reject;
import dev.rollforward.ledger.Ledger;
import dev.rollforward.ledger.LogReceipts;
import dev.rollforward.merge.MergeRules;
import dev.rollforward.merge.PartitionScan;
import dev.rollforward.merge.PartitionStatistics;
import dev.rollforward.model.Day;
import dev.rollforward.model.Table;
import dev.rollforward.warehouse.Damage;
import dev.rollforward.warehouse.Warehouse;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads what one table's log holds, and finds out what it has lost. Each instance reads once. */
final class LogReader {
  private static final Logger log = LoggerFactory.getLogger(LogReader.class);

  /**
   * No two time zones are further apart, so no earlier partition has a change that follows a load.
   */
  private static final int ZONE_MARGIN_DAYS = 2;

  private final Warehouse warehouse;
  private final Ledger ledger;
  private final MergeRules rules;
  private final Table table;
  private final Map<Day, PartitionStatistics> statistics = new TreeMap<>();
  private final Map<Day, Reject> unreadableRows = new TreeMap<>();
  private final Set<Day> acceptedPartitions = new HashSet<>();
  private final Set<Day> acceptedDays = new HashSet<>();
  private Map<Day, PartitionStatistics> saved = Map.of();

  /**
   * A log, with what the ledger does not know of it yet.
   *
   * @param saved the statistics that the ledger has
   * @param unreadableRows a reject for each partition that was read, and has such rows
   * @param writtenOff the lost records of each partition that no longer count as missing
   * @param acceptedDays the business days whose losses the log leaves out
   */
  record Result(
      TableLog log,
      Map<Day, PartitionStatistics> saved,
      Map<Day, Reject> unreadableRows,
      Map<Day, Long> writtenOff,
      Set<Day> acceptedDays) {
    Map<Day, PartitionStatistics> changedStatistics() {
      Map<Day, PartitionStatistics> changed = new TreeMap<>(log.statistics());
      changed.entrySet().removeAll(saved.entrySet());
      return changed;
    }
  }

  LogReader(Warehouse warehouse, Ledger ledger, MergeRules rules) {
    this.warehouse = warehouse;
    this.ledger = ledger;
    this.rules = rules;
    this.table = rules.table();
  }

  /** {@code isAccepted} is asked for a partition and each business day that it lost. */
  Result read(
      Snapshots snapshots,
      Marks marks,
      Map<Day, Damage> damaged,
      BiPredicate<Day, Day> isAccepted) {
    // The ledger is read first. Otherwise records that are new since the listing would look lost.
    Map<Day, LogReceipts.Receipt> receipts =
        table.adoptedLog() == null ? ledger.logReceipts().of(table.name()) : Map.of();
    saved = ledger.logPartitions().of(table.name());
    NavigableMap<Day, String> partitions = warehouse.partitions(table.log());
    statistics.putAll(saved);
    addMarkedLosses(marks, partitions);
    if (snapshots.loads().isEmpty()) {
      // No merge can run yet, so the partitions are not read.
      NavigableMap<Day, Long> absent = new TreeMap<>();
      receipts.forEach((day, receipt) -> absent.put(day, receipt.records()));
      absent
          .entrySet()
          .removeIf(receipt -> receipt.getValue() <= 0 || partitions.containsKey(receipt.getKey()));

      return new Result(
          TableLog.of(partitions, statistics, absent, receipts, damaged, snapshots),
          saved,
          Map.of(),
          Map.of(),
          Set.of());
    }
    // An adopted log can go back years before the load, and reading each partition is billed.
    Map<Day, String> needed =
        table.adoptedLog() == null
            ? partitions
            : partitions.tailMap(snapshots.loads().firstKey().plus(-ZONE_MARGIN_DAYS), true);
    refresh(needed, damaged.keySet());
    forgetAcceptedLosses(isAccepted);
    if (marks.lostLogs().isEmpty()) {
      LogLosses.unexplainedGapEnd(snapshots, partitions.navigableKeySet())
          .ifPresent(day -> statistics.put(day, PartitionStatistics.UNKNOWN_LOSS));
    }
    refresh(needed, damaged.keySet());

    NavigableMap<Day, Long> shortfalls = new TreeMap<>();
    Map<Day, Long> writtenOff = new TreeMap<>();
    receipts.forEach(
        (day, receipt) -> {
          PartitionStatistics found = statistics.getOrDefault(day, PartitionStatistics.NONE);
          long missing = receipt.records() - found.records();
          if (missing > 0 && found.beforeLoss() == null) {
            long replaced = saved.getOrDefault(day, PartitionStatistics.NONE).recordsOfWholeLoss();
            if (!damaged.containsKey(day)
                && (acceptedPartitions.contains(day) || isAccepted.test(day, day))) {
              acceptedDays.add(day);
              writtenOff.put(day, missing);
            } else if (!damaged.containsKey(day) && missing <= replaced) {
              writtenOff.put(day, missing);
            } else {
              shortfalls.put(day, missing);
            }
          }
        });
    Map<Day, LogReceipts.Receipt> accepted = new TreeMap<>(receipts);
    acceptedDays.forEach(
        day ->
            accepted.computeIfPresent(
                day,
                (unused, receipt) ->
                    new LogReceipts.Receipt(receipt.records(), receipt.owed(), true)));
    return new Result(
        TableLog.of(partitions, statistics, shortfalls, accepted, damaged, snapshots),
        saved,
        unreadableRows,
        writtenOff,
        acceptedDays);
  }

  /** The ledger lacks such a loss if it was itself lost, or restored from an older backup. */
  private void addMarkedLosses(Marks marks, Map<Day, String> partitions) {
    for (Day day : marks.lostLogs()) {
      PartitionStatistics known = statistics.getOrDefault(day, PartitionStatistics.NONE);
      // A partition that is still as the ledger saw it has been restored.
      if (known.beforeLoss() == null && !known.version().equals(partitions.get(day))) {
        statistics.put(day, PartitionStatistics.UNKNOWN_LOSS);
      }
    }
  }

  /** The next refresh reads what is left of each such partition. */
  private void forgetAcceptedLosses(BiPredicate<Day, Day> isAccepted) {
    for (Map.Entry<Day, PartitionStatistics> partition : statistics.entrySet()) {
      Set<Day> lost = partition.getValue().lostDays(partition.getKey()).keySet();
      if (lost.stream().anyMatch(day -> isAccepted.test(partition.getKey(), day))) {
        acceptedPartitions.add(partition.getKey());
        acceptedDays.addAll(lost);
        partition.setValue(PartitionStatistics.NONE);
      }
    }
  }

  /** Reads only the partitions that have changed since their statistics were saved. */
  private void refresh(Map<Day, String> versions, Set<Day> damaged) {
    String settings = rules.statisticsFingerprint();
    versions.keySet().forEach(day -> statistics.putIfAbsent(day, PartitionStatistics.NONE));
    List<Day> changed = new ArrayList<>();
    statistics.forEach(
        (day, known) -> {
          boolean isSame =
              known.version().equals(versions.getOrDefault(day, PartitionStatistics.GONE))
                  && known.settings().equals(settings);
          if (!isSame && !damaged.contains(day)) {
            changed.add(day);
          }
        });
    Map<Day, PartitionScan> scans = scan(changed.stream().filter(versions::containsKey).toList());
    for (Day day : changed) {
      PartitionScan scan = scans.get(day);
      String version = versions.getOrDefault(day, PartitionStatistics.GONE);
      statistics.computeIfPresent(
          day,
          (unused, known) ->
              known.next(version, settings, scan == null ? Map.of() : scan.ranges()));
    }
  }

  private Map<Day, PartitionScan> scan(List<Day> partitions) {
    partitions.forEach(day -> log.debug("Reading the statistics of {}.", table.log().on(day)));
    Map<Day, PartitionScan> scans = PartitionScan.of(warehouse, rules, partitions);
    scans.forEach(
        (day, scan) -> {
          if (scan.unreadableRecords() > 0) {
            unreadableRows.put(day, LogLosses.unreadableRows(rules, day, scan));
          }
        });
    return scans;
  }
}
