package dev.rollforward.pipeline;

import static java.util.Objects.requireNonNull;

import dev.rollforward.ledger.BuiltDay;
import dev.rollforward.ledger.Ledger;
import dev.rollforward.merge.LogIndex;
import dev.rollforward.merge.MergePlan;
import dev.rollforward.merge.MergeRules;
import dev.rollforward.merge.MergedDay;
import dev.rollforward.merge.check.RejectsCheck;
import dev.rollforward.model.Check;
import dev.rollforward.model.Day;
import dev.rollforward.model.Partition;
import dev.rollforward.warehouse.Warehouse;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One table at one moment: its loads, its log, its snapshots, and which days are due. */
public final class TableState {
  private final MergeRules rules;
  private final Snapshots snapshots;
  private final TableLog log;
  private final DueDays dueDays;
  private final OpenRejects rejects;

  public TableState(Warehouse warehouse, Ledger ledger, MergeRules rules) {
    this.rules = rules;
    this.snapshots = new Snapshots(warehouse, ledger, rules.table());
    this.log = new TableLog(warehouse, ledger, rules, snapshots);
    this.dueDays = new DueDays(rules, ledger, snapshots, log);
    this.rejects = ledger.rejects().openFor(rules);
  }

  public NavigableSet<Day> loadDays() {
    return snapshots.loads().navigableKeySet();
  }

  public NavigableSet<Day> loggedDays() {
    return loadDays().isEmpty() ? log.partitions().navigableKeySet() : log.index().days();
  }

  public LogIndex logIndex() {
    return log.index();
  }

  /** The last day that can never be built again, since log that it needs is gone. */
  public Optional<Day> frozenThrough() {
    return log.frozenThrough();
  }

  /** The newest day that has a snapshot or a load. */
  public Optional<Day> newestDay() {
    return snapshots.daysWithRows().descendingSet().stream().findFirst();
  }

  /** Where a day's rows are. A load stands in for its day's snapshot. */
  public Optional<Partition> rowsOf(Day day) {
    return snapshots.rowsOf(day);
  }

  /** The rows of the newest day, up to one on or after the first load, that has any. */
  public Partition newestRowsUpTo(Day day) {
    return rowsOf(requireNonNull(snapshots.daysWithRows().floor(day))).orElseThrow();
  }

  public long openRejects() {
    return rejects.total();
  }

  long openRejects(Day day) {
    return rejects.count(day);
  }

  Optional<Day> firstRejectedDay() {
    return rejects.firstDay();
  }

  /** The recorded days, each with its rejects check as it stands now. */
  public List<BuiltDay> builtDays() {
    return snapshots.built().keySet().stream().flatMap(day -> builtDay(day).stream()).toList();
  }

  public Optional<BuiltDay> builtDay(Day day) {
    return snapshots
        .versionOf(day)
        .map(unused -> snapshots.built().get(day))
        .map(built -> built.with(rejectsCheck(day)));
  }

  /** The days that have, or had, a snapshot which is out of date. */
  public List<DueDay> staleDays() {
    return snapshots.results().isEmpty()
        ? List.of()
        : due(snapshots.results().lastKey(), null).stream().filter(DueDay::isStale).toList();
  }

  /**
   * The days to build, in order, after the first load.
   *
   * @param rebuildFrom the first day to build even if it is up to date
   */
  public List<DueDay> due(Day through, @Nullable Day rebuildFrom) {
    return dueDays.through(through, rebuildFrom);
  }

  public MergePlan plan(Day day) {
    return dueDays.plan(day);
  }

  /** Says how to come by a day's rows, for the end of a message. */
  public String remedyForMissing(Day day) {
    String table = rules.table().name();
    if (loadDays().lower(day) == null) {
      return "Load one with: rollforward load %s FILE --ds %s".formatted(table, day);
    }
    if (frozenThrough().filter(settled -> !day.isAfter(settled)).isPresent()) {
      return "Log that it needs is gone. The earliest day that can be rebuilt is %s."
          .formatted(frozenThrough().orElseThrow().next());
    }
    return builtDay(day).isPresent()
        ? "Retention dropped it. Build it again with: rollforward backfill %s --from %s"
            .formatted(table, day)
        : "Build it with: rollforward merge %s --through %s".formatted(table, day);
  }

  Snapshots snapshots() {
    return snapshots;
  }

  TableLog log() {
    return log;
  }

  Check rejectsCheck(Day day) {
    return loadDays().contains(day) ? RejectsCheck.ofLoad() : rejects.check(day);
  }

  /** Takes in a day that was just published, and returns what the ledger should keep of it. */
  BuiltDay published(Day day, MergedDay merged) {
    snapshots.results().put(day, merged.version());
    return record(
        new BuiltDay(
                day,
                merged.version(),
                dueDays.inputs(day),
                merged.counts(),
                merged.checks(),
                "",
                false)
            .with(rejectsCheck(day)));
  }

  BuiltDay record(BuiltDay day) {
    snapshots.built().put(day.day(), day);
    return day;
  }
}
