package dev.rollforward.pipeline;

import dev.rollforward.ingest.changes.Reject;
import dev.rollforward.ledger.BuiltDay;
import dev.rollforward.ledger.Ledger;
import dev.rollforward.ledger.LogPartitions;
import dev.rollforward.merge.CommitRange;
import dev.rollforward.merge.LogIndex;
import dev.rollforward.merge.MergeRules;
import dev.rollforward.model.Day;
import dev.rollforward.model.SafeText;
import dev.rollforward.warehouse.Warehouse;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.TreeMap;

/**
 * One table's log at one moment. Only the partitions that the ledger has not seen as they are get
 * read.
 */
final class TableLog {
  /** No two zones are further apart, so no earlier partition holds a change that follows a load. */
  private static final int ZONE_MARGIN_DAYS = 2;

  private final Warehouse warehouse;
  private final Ledger ledger;
  private final MergeRules rules;
  private final Snapshots snapshots;
  private final NavigableMap<Day, String> partitions = new TreeMap<>();
  private final NavigableMap<Day, Long> lost;
  private final LogIndex index;

  TableLog(Warehouse warehouse, Ledger ledger, MergeRules rules, Snapshots snapshots) {
    this.warehouse = warehouse;
    this.ledger = ledger;
    this.rules = rules;
    this.snapshots = snapshots;
    if (snapshots.loads().isEmpty()) {
      partitions.putAll(warehouse.partitions(rules.table().log()));
      this.lost = new TreeMap<>();
      this.index = new LogIndex(Map.of());
      return;
    }
    distrustGapBeforeLog();
    LogPartitions.Surveyed surveyed =
        ledger.logPartitions().of(rules, this::listPartitions, this::survey);
    this.lost = surveyed.lost().tailMap(snapshots.loads().firstKey(), false);
    this.index = new LogIndex(surveyed.present());
    frozenThrough().ifPresent(this::rejectTooLateChanges);
  }

  LogIndex index() {
    return index;
  }

  /** Each with its version. */
  NavigableMap<Day, String> partitions() {
    return partitions;
  }

  boolean isLost(Day day) {
    return lost.containsKey(day);
  }

  /**
   * The last day that can never be built again, since log that it needs is gone. It has rows, and
   * the later days start from them.
   */
  Optional<Day> frozenThrough() {
    NavigableSet<Day> withRows = snapshots.daysWithRows();
    return lost.isEmpty()
        ? Optional.empty()
        : Optional.ofNullable(lost.floorKey(withRows.last())).map(withRows::ceiling);
  }

  private Map<Day, String> listPartitions() {
    partitions.putAll(warehouse.partitions(rules.table().log()));
    // An adopted log can go back years before the load, and each partition read is billed.
    return rules.table().adoptedLog() == null
        ? partitions
        : partitions.tailMap(snapshots.loads().firstKey().plus(-ZONE_MARGIN_DAYS), true);
  }

  /**
   * A new ledger cannot tell quiet days from days whose log was dropped. The snapshots from before
   * the oldest log then stay as they are. One snapshot alone is only what a crash leaves.
   */
  private void distrustGapBeforeLog() {
    if (snapshots.built().isEmpty() && snapshots.results().size() > 1) {
      Day firstLoad = snapshots.loads().firstKey();
      Day oldest = warehouse.partitions(rules.table().log()).higherKey(firstLoad);
      Day newest = snapshots.results().lastKey();
      Day gapEnd = oldest == null || oldest.isAfter(newest) ? newest : oldest.previous();
      if (gapEnd.isAfter(firstLoad)) {
        ledger.logPartitions().markLost(rules.table().name(), gapEnd);
      }
    }
  }

  private Map<Day, CommitRange> survey(Day partition) {
    if (rules.table().adoptedLog() != null) {
      LogIndex.Unreadable rows = LogIndex.unreadable(warehouse, rules, partition);
      if (rows.records() > 0) {
        reject(
            partition,
            rows.records(),
            "rows that lack an id, a commit time without a zone, a key, or an operation among I, U, D and T, or the other row of a DTS update: %s, the lowest id being '%s'. The merge leaves them out. Mend them in that table, then dismiss this"
                .formatted(rows.records(), SafeText.excerpt(rows.firstId())));
      }
    }
    return LogIndex.readStatistics(warehouse, rules, partition);
  }

  private void rejectTooLateChanges(Day settled) {
    for (BuiltDay built : snapshots.built().headMap(settled, true).values()) {
      Day day = built.day();
      long late = lost.getOrDefault(day, index.records(day)) - built.inputs().logRecords();
      if (late > 0 && !snapshots.loads().containsKey(day)) {
        reject(
            day,
            late,
            "records that came too late to apply: %s. Log that this day needs is gone, and the earliest day that can be rebuilt is %s. If they are new changes, load a dump of a later day. Then dismiss this"
                .formatted(late, settled.next()));
      }
    }
  }

  /** The rows stay in the log. One reject stands for them all, and fails their day. */
  private void reject(Day day, long rows, String reason) {
    ledger.keep(
        List.of(
            Reject.ofRowsElsewhere(
                rules.table().log().on(day).toString(),
                rows,
                rules.table().name(),
                rules.calendar().window(day, day).start(),
                reason)));
  }
}
