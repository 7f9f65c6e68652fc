package dev.rollforward.pipeline.state;

import static java.util.Objects.requireNonNull;

import dev.rollforward.ingest.changelog.Reject;
import dev.rollforward.ledger.Lease;
import dev.rollforward.ledger.Ledger;
import dev.rollforward.ledger.Loads;
import dev.rollforward.ledger.Rejects;
import dev.rollforward.merge.MergeRules;
import dev.rollforward.merge.PartitionScan;
import dev.rollforward.merge.PartitionStatistics;
import dev.rollforward.model.Day;
import dev.rollforward.model.Table;
import dev.rollforward.pipeline.Pipeline;
import dev.rollforward.pipeline.TableSettings;
import dev.rollforward.warehouse.Warehouse;
import java.time.Instant;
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

/**
 * Reads a table's state from the warehouse and the ledger. Losses and rejects that it finds are
 * saved only by {@link Reading#record}, under the table's lease.
 */
public final class TableStateReader {
  private static final Logger log = LoggerFactory.getLogger(TableStateReader.class);

  /**
   * No two time zones are further apart, so no earlier partition has a change that follows a load.
   */
  private static final int ZONE_MARGIN_DAYS = 2;

  private final Warehouse warehouse;
  private final Ledger ledger;
  private final MergeRules rules;
  private final Table table;
  private final Map<Day, Reject> unreadableRows = new TreeMap<>();
  private Map<Day, PartitionStatistics> saved = Map.of();

  /**
   * A state, with the partition statistics and the rejects that the ledger lacks.
   *
   * @param acceptedDays the business days whose losses the state leaves out
   */
  public record Reading(
      TableState state,
      Map<Day, PartitionStatistics> statistics,
      List<Reject> rejects,
      Set<Day> acceptedDays) {
    /** Saves what was found, and returns the state as it then is. */
    public TableState record(Ledger ledger, Lease lease) {
      TableState recorded = state;
      // Rejects go first, because a partition with saved statistics is not searched for them again.
      if (!rejects.isEmpty()) {
        lease.confirm();
        ledger.keep(rejects);
        recorded =
            new TableState(
                state.rules(),
                state.snapshots(),
                state.log(),
                OpenRejects.read(ledger, state.rules()));
      }
      if (!statistics.isEmpty()) {
        ledger.logPartitions().save(lease, statistics);
      }
      return recorded;
    }
  }

  private TableStateReader(Pipeline pipeline, TableSettings settings) {
    this.warehouse = pipeline.warehouse();
    this.ledger = pipeline.ledger();
    this.rules = settings.rules();
    this.table = settings.table();
  }

  /**
   * For a use case without the lease. It makes no reject and marks nothing as lost. It does save
   * the statistics of partitions that have only grown, so that they are not read and billed again,
   * and so that a later loss is noticed.
   */
  public static TableState read(Pipeline pipeline, TableSettings table) {
    TableStateReader reader = new TableStateReader(pipeline, pipeline.verified(table));
    Reading reading = reader.read((partition, lostDay) -> false);
    reading.statistics().forEach(reader::saveIfOnlyGrown);
    return reading.state();
  }

  /** For the owner of the table's lease. It first clears away what a crashed run left. */
  public static TableState readAndRecord(Pipeline pipeline, TableSettings table, Lease lease) {
    return readAcceptingLosses(pipeline, table, (partition, lostDay) -> false)
        .record(pipeline.ledger(), lease);
  }

  /**
   * Also for the lease's owner. It reads as if some partitions had lost nothing. Recording the
   * result makes that final.
   *
   * @param isAccepted is asked for a partition and each business day that it lost. One yes accepts
   *     the whole partition.
   */
  public static Reading readAcceptingLosses(
      Pipeline pipeline, TableSettings table, BiPredicate<Day, Day> isAccepted) {
    pipeline.warehouse().recover(table.name());
    return new TableStateReader(pipeline, table).read(isAccepted);
  }

  private Reading read(BiPredicate<Day, Day> isLossAccepted) {
    Snapshots snapshots =
        new Snapshots(
            loads(), warehouse.partitions(table.result()), ledger.days().of(table.name()));
    // The ledger is read first. Otherwise a partition that is new since the listing would look
    // lost.
    saved = ledger.logPartitions().of(table.name());
    NavigableMap<Day, String> partitions = warehouse.partitions(table.log());
    Map<Day, PartitionStatistics> statistics = new TreeMap<>();
    Set<Day> acceptedDays = new HashSet<>();
    if (!snapshots.loads().isEmpty()) {
      // An adopted log can go back years before the load, and reading each partition is billed.
      Map<Day, String> needed =
          table.adoptedLog() == null
              ? partitions
              : partitions.tailMap(snapshots.loads().firstKey().plus(-ZONE_MARGIN_DAYS), true);
      statistics.putAll(saved);
      refresh(statistics, needed);
      // An accepted loss is forgotten, and the second refresh reads what is left of the partition.
      for (Map.Entry<Day, PartitionStatistics> partition : statistics.entrySet()) {
        Set<Day> lost = partition.getValue().lostDays(partition.getKey()).keySet();
        if (lost.stream().anyMatch(day -> isLossAccepted.test(partition.getKey(), day))) {
          acceptedDays.addAll(lost);
          partition.setValue(PartitionStatistics.NONE);
        }
      }
      LogLosses.unexplainedGapEnd(snapshots, partitions.navigableKeySet())
          .ifPresent(day -> statistics.put(day, LogLosses.UNKNOWN_LOSS));
      refresh(statistics, needed);
    }
    TableLog tableLog = TableLog.of(partitions, statistics, snapshots);
    List<Rejects.Open> open = ledger.rejects().openFor(table.name());
    List<Reject> foundRejects = new ArrayList<>(unreadableRows.values());
    foundRejects.addAll(
        LogLosses.tooLateChanges(
            new TableState(
                rules, snapshots, tableLog, new OpenRejects(rules.calendar(), open, List.of()))));
    List<Reject> unrecorded = foundRejects.stream().filter(ledger.rejects()::wouldOpen).toList();

    Map<Day, PartitionStatistics> changed = new TreeMap<>(statistics);
    changed.entrySet().removeAll(saved.entrySet());
    return new Reading(
        new TableState(
            rules, snapshots, tableLog, new OpenRejects(rules.calendar(), open, unrecorded)),
        changed,
        foundRejects,
        acceptedDays);
  }

  private void saveIfOnlyGrown(Day day, PartitionStatistics now) {
    PartitionStatistics before = saved.getOrDefault(day, PartitionStatistics.NONE);
    if (now.beforeLoss() == null && before.beforeLoss() == null) {
      // With an empty fingerprint, the next merge reads the partition again and makes the reject.
      String settings = unreadableRows.containsKey(day) ? "" : now.settings();
      PartitionStatistics grown =
          new PartitionStatistics(now.version(), settings, now.ranges(), null, 0);
      ledger.logPartitions().saveGrowth(table.name(), day, before, grown);
    }
  }

  private NavigableMap<Day, Loads.Recorded> loads() {
    NavigableMap<Day, String> versions = warehouse.partitions(table.base());
    Map<Day, Loads.Recorded> recorded = ledger.loads().of(table.name());
    NavigableMap<Day, Loads.Recorded> loads = new TreeMap<>();
    Instant until = table.adoptedBase() == null ? null : table.adoptedBase().dumpFinished();
    // The setting existing-base.until describes the last load that began before that time.
    Day dayOfUntil =
        until == null ? null : versions.floorKey(Day.of(until, rules.calendar().businessZone()));
    for (Day day : versions.keySet()) {
      String version = requireNonNull(versions.get(day));
      Loads.Recorded load = recorded.get(day);
      if (table.adoptedBase() != null || load == null || !load.version().equals(version)) {
        load = new Loads.Recorded(version, day.equals(dayOfUntil) ? until : null, false);
      }
      loads.put(day, load);
    }
    return loads;
  }

  /** Reads only the partitions that have changed since their statistics were saved. */
  private void refresh(Map<Day, PartitionStatistics> statistics, Map<Day, String> versions) {
    String settings = rules.statisticsFingerprint();
    versions.keySet().forEach(day -> statistics.putIfAbsent(day, PartitionStatistics.NONE));
    List<Day> changed =
        statistics.entrySet().stream()
            .filter(
                known ->
                    !known
                            .getValue()
                            .version()
                            .equals(versions.getOrDefault(known.getKey(), PartitionStatistics.GONE))
                        || !known.getValue().settings().equals(settings))
            .map(Map.Entry::getKey)
            .toList();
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
