package dev.rollforward.pipeline.state;

import static java.util.Objects.requireNonNull;

import dev.rollforward.ledger.BuiltDay;
import dev.rollforward.ledger.Loads;
import dev.rollforward.merge.Load;
import dev.rollforward.merge.MergePlan;
import dev.rollforward.merge.MergeRules;
import dev.rollforward.merge.check.RejectsCheck;
import dev.rollforward.merge.check.RowBalance;
import dev.rollforward.model.Check;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.model.Day;
import dev.rollforward.model.Partition;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One table at one moment. It is a plain value: {@link TableStateReader} reads it, and nothing here
 * touches the warehouse or the ledger.
 */
public record TableState(MergeRules rules, Snapshots snapshots, TableLog log, OpenRejects rejects) {
  public String name() {
    return rules.table().name();
  }

  public NavigableSet<Day> loadDays() {
    return snapshots.loads().navigableKeySet();
  }

  /**
   * The days that have changes. Before the first load the log is not read, so its partitions stand
   * for them.
   */
  public NavigableSet<Day> loggedDays() {
    return loadDays().isEmpty() ? log.partitions().navigableKeySet() : log.index().days();
  }

  /** The first day that has a change or a reject. */
  public Optional<Day> firstChangedDay() {
    return Stream.concat(loggedDays().stream(), rejects.firstDay().stream())
        .min(Comparator.naturalOrder());
  }

  /**
   * The last frozen day. A day is frozen when it cannot be rebuilt, because log that it needs is
   * gone. The last frozen day always has rows, and later days are built from them.
   */
  public Optional<Day> frozenThrough() {
    if (log.lost().isEmpty()) {
      return Optional.empty();
    }
    NavigableSet<Day> withRows = snapshots.daysWithRows();
    return Optional.ofNullable(log.lost().floorKey(withRows.last())).map(withRows::ceiling);
  }

  public boolean isFrozen(Day day) {
    return frozenThrough().filter(last -> !day.isAfter(last)).isPresent();
  }

  /** The newest day that has a snapshot or a load. */
  public Optional<Day> newestDay() {
    return snapshots.daysWithRows().descendingSet().stream().findFirst();
  }

  /** Where a day's rows are. A load takes the place of its day's snapshot. */
  public Optional<Partition> rowsOf(Day day) {
    if (loadDays().contains(day)) {
      return Optional.of(rules.table().base().on(day));
    }
    return snapshots.results().containsKey(day)
        ? Optional.of(rules.table().result().on(day))
        : Optional.empty();
  }

  /** The newest rows up to a day, which must not be before the first load. */
  public Partition newestRowsUpTo(Day day) {
    return rowsOf(requireNonNull(snapshots.daysWithRows().floor(day))).orElseThrow();
  }

  /** The ledger's record of a day, with its rejects check as it stands now. */
  public Optional<BuiltDay> builtDay(Day day) {
    return snapshots
        .versionOf(day)
        .map(unused -> snapshots.built().get(day))
        .map(built -> built.with(rejectsCheck(day)));
  }

  public List<BuiltDay> failedDays() {
    return snapshots.built().keySet().stream()
        .flatMap(day -> builtDay(day).stream())
        .filter(day -> day.verdict() == CheckStatus.FAIL)
        .toList();
  }

  public Check rejectsCheck(Day day) {
    return loadDays().contains(day) ? RejectsCheck.ofLoad() : rejects.check(day);
  }

  /** The days that have, or had, a snapshot that is out of date. */
  public List<DueDay> staleDays() {
    return snapshots.results().isEmpty()
        ? List.of()
        : DueDays.through(this, snapshots.results().lastKey(), null).stream()
            .filter(DueDay::isStale)
            .toList();
  }

  public Optional<DueDay.Reason> whyStale(Day day) {
    return staleDays().stream()
        .filter(stale -> stale.day().equals(day))
        .map(DueDay::reason)
        .findFirst();
  }

  /**
   * What a day's merge reads. With no load yet, it is the plan of an ordinary day after a snapshot.
   */
  public MergePlan plan(Day day) {
    Map.Entry<Day, Loads.Recorded> load = snapshots.loads().floorEntry(day);
    Load start =
        load == null
            ? new Load(day.plus(-2), null)
            : new Load(load.getKey(), load.getValue().until());
    Day frozen = frozenThrough().filter(day::isAfter).orElse(null);
    return new MergePlan(rules, log.index(), start, frozen, day);
  }

  /**
   * Whether a day's rows are known to have no key twice. Our own load refuses a repeated key, and a
   * snapshot with one fails its row balance.
   */
  public boolean hasUniqueKeys(Day day) {
    if (loadDays().contains(day)) {
      return rules.table().adoptedBase() == null;
    }
    BuiltDay built = snapshots.built().get(day);
    return built != null
        && built.version().equals(snapshots.results().get(day))
        && built.checks().stream()
            .anyMatch(
                check ->
                    check.name().equals(RowBalance.NAME) && check.status() == CheckStatus.PASS);
  }

  /** What the day would be built from now. */
  public BuiltDay.Inputs inputs(Day day) {
    Loads.Recorded load =
        snapshots.loads().getOrDefault(day, snapshots.loads().get(day.previous()));
    return new BuiltDay.Inputs(
        load != null ? load.version() : snapshots.versionOf(day.previous()).orElse(""),
        log.index().fingerprint(requireNonNull(loadDays().floor(day)), day),
        log.index().records(day),
        rules.fingerprint(day));
  }

  /** The state after a day was published. */
  public TableState withPublished(BuiltDay day) {
    return new TableState(rules, snapshots.with(day), log, rejects);
  }

  /** Says how to get the rows of a day that has none, for the end of a message. */
  public String remedyForMissing(Day day) {
    if (loadDays().lower(day) == null) {
      return "Load one with: rollforward load %s FILE --ds %s".formatted(name(), day);
    }
    if (isFrozen(day)) {
      return "Some of the log that it needs is gone. The earliest day that can be rebuilt is %s."
          .formatted(frozenThrough().orElseThrow().next());
    }
    return builtDay(day).isPresent()
        ? "Retention dropped it. Build it again with: rollforward backfill %s --from %s"
            .formatted(name(), day)
        : "Build it with: rollforward merge %s --through %s".formatted(name(), day);
  }
}
