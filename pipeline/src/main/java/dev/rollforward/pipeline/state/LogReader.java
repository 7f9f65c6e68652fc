package dev.rollforward.pipeline.state;

import dev.rollforward.ingest.changelog.Reject;
import dev.rollforward.ledger.Ledger;
import dev.rollforward.ledger.Receipt;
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
  private final Map<Day, Receipt> receipts = new TreeMap<>();
  private final NavigableMap<Day, Long> shortfalls = new TreeMap<>();
  private final Map<Day, PartitionStatistics> acceptedLosses = new TreeMap<>();
  private final Set<Day> acceptedDays = new HashSet<>();
  private Map<Day, PartitionStatistics> saved = Map.of();

  /**
   * A log, with what the ledger does not know of it yet.
   *
   * @param saved the statistics that the ledger has
   * @param unreadableRows a reject for each partition that was read, and has such rows
   * @param changedReceipts the receipts that differ from the ledger's
   * @param acceptedDays the business days whose losses the log leaves out
   */
  record Result(
      TableLog log,
      Map<Day, PartitionStatistics> saved,
      Map<Day, Reject> unreadableRows,
      Map<Day, Receipt> changedReceipts,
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
    Map<Day, Receipt> savedReceipts =
        table.adoptedLog() == null ? ledger.logReceipts().of(table.name()) : Map.of();
    saved = ledger.logPartitions().of(table.name());
    NavigableMap<Day, String> partitions = warehouse.partitions(table.log());
    statistics.putAll(saved);
    receipts.putAll(savedReceipts);
    addMarkedLosses(marks, partitions);
    if (snapshots.loads().isEmpty()) {
      // No merge can run yet, so the partitions are not read.
      receipts.forEach(
          (day, receipt) -> {
            long missing = new ReceiptAudit(day, receipt, PartitionStatistics.NONE).shortfall();
            if (missing > 0 && !partitions.containsKey(day) && !receipt.isDropped()) {
              shortfalls.put(day, missing);
            }
          });
      return new Result(
          TableLog.of(partitions, statistics, shortfalls, receipts, damaged, snapshots),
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

    if (table.adoptedLog() == null) {
      acceptedLosses.keySet().forEach(day -> receipts.putIfAbsent(day, Receipt.NONE));
      List.copyOf(receipts.keySet())
          .forEach(day -> audit(day, damaged.containsKey(day), isAccepted));
    }
    Map<Day, Receipt> changedReceipts = new TreeMap<>(receipts);
    changedReceipts.entrySet().removeAll(savedReceipts.entrySet());
    return new Result(
        TableLog.of(partitions, statistics, shortfalls, receipts, damaged, snapshots),
        saved,
        unreadableRows,
        changedReceipts,
        acceptedDays);
  }

  private void audit(Day day, boolean isDamaged, BiPredicate<Day, Day> isAccepted) {
    PartitionStatistics before = saved.getOrDefault(day, PartitionStatistics.NONE);
    ReceiptAudit audit =
        new ReceiptAudit(
            day,
            receipts.getOrDefault(day, Receipt.NONE),
            statistics.getOrDefault(day, PartitionStatistics.NONE));
    if (!isDamaged) {
      audit = audit.afterSearch(warehouse, rules);
      if (acceptedLosses.containsKey(day) || (audit.shortfall() > 0 && isAccepted.test(day, day))) {
        acceptedDays.add(day);
        audit = audit.accepting(acceptedLosses.getOrDefault(day, before));
      }
      audit = audit.keepingLossOf(before);
    }
    receipts.put(day, audit.receipt());
    statistics.replace(day, audit.found());
    if (audit.shortfall() > 0 && audit.found().beforeLoss() == null) {
      shortfalls.put(day, audit.shortfall());
    }
  }

  /** The ledger lacks such a loss if it was itself lost, or restored from an older backup. */
  private void addMarkedLosses(Marks marks, Map<Day, String> partitions) {
    for (Day day : marks.shortLogs()) {
      Receipt receipt = receipts.getOrDefault(day, Receipt.NONE);
      if (!receipt.isAccepted()) {
        receipts.put(day, receipt.accepting(Receipt.Acceptance.FOR_GOOD, 0));
      }
    }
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
        acceptedLosses.put(partition.getKey(), partition.getValue());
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
