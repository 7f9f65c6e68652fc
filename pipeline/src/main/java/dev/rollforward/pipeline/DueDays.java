package dev.rollforward.pipeline;

import static java.util.Objects.requireNonNull;

import dev.rollforward.ledger.BuiltDay;
import dev.rollforward.ledger.Ledger;
import dev.rollforward.merge.Load;
import dev.rollforward.merge.MergePlan;
import dev.rollforward.merge.MergeRules;
import dev.rollforward.model.Adoption;
import dev.rollforward.model.Day;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out which days of one table have to be built, and from what. */
final class DueDays {
  private final MergeRules rules;
  private final Ledger ledger;
  private final Snapshots snapshots;
  private final NavigableMap<Day, String> loads;
  private final TableLog log;

  DueDays(MergeRules rules, Ledger ledger, Snapshots snapshots, TableLog log) {
    this.rules = rules;
    this.ledger = ledger;
    this.snapshots = snapshots;
    this.loads = snapshots.loads();
    this.log = log;
  }

  /** With a day that starts from a dropped snapshot come the days that lead up to it. */
  List<DueDay> through(Day last, @Nullable Day rebuildFrom) {
    List<DueDay> due = scan(last, rebuildFrom, null);
    for (Day needed = firstDroppedStart(due); needed != null; needed = firstDroppedStart(due)) {
      due = scan(last, rebuildFrom, requireNonNull(snapshots.daysWithRows().floor(needed)).next());
    }
    return due;
  }

  /** With no load to start from, the plan is that of any day that follows a snapshot. */
  MergePlan plan(Day day) {
    Map.Entry<Day, String> load = loads.floorEntry(day);
    return new MergePlan(
        rules,
        log.index(),
        load == null ? new Load(day.plus(-2), null) : loadOf(load.getKey(), load.getValue()),
        log.frozenThrough().filter(day::isAfter).orElse(null),
        day);
  }

  BuiltDay.Inputs inputs(Day day) {
    Day previous = day.previous();
    return new BuiltDay.Inputs(
        loads.getOrDefault(
            day, loads.getOrDefault(previous, snapshots.versionOf(previous).orElse(""))),
        log.index().fingerprint(requireNonNull(loads.floorKey(day)), day),
        log.index().records(day),
        rules.fingerprint(day));
  }

  private List<DueDay> scan(Day last, @Nullable Day rebuildFrom, @Nullable Day neededFrom) {
    List<DueDay> due = new ArrayList<>();
    if (loads.isEmpty()) {
      return due;
    }
    boolean previousIsDue = false;
    Day first = log.frozenThrough().orElse(loads.firstKey()).next();
    for (Day day = first; !day.isAfter(last); day = day.next()) {
      boolean restsOnLoad = loads.containsKey(day) || loads.containsKey(day.previous());
      DueDay.Reason reason =
          reasonToBuild(
              day,
              previousIsDue && !restsOnLoad && (rebuildFrom == null || day.isBefore(rebuildFrom)));
      if (reason == null && rebuildFrom != null && !day.isBefore(rebuildFrom)) {
        reason = DueDay.Reason.REQUESTED;
      }
      if (reason == null && neededFrom != null && !day.isBefore(neededFrom)) {
        reason = DueDay.Reason.NEEDED;
      }
      if (reason != null) {
        due.add(new DueDay(day, reason));
      }
      previousIsDue = reason != null;
    }
    return due;
  }

  private @Nullable Day firstDroppedStart(List<DueDay> due) {
    if (snapshots.built().values().stream().noneMatch(BuiltDay::isDropped)) {
      return null;
    }
    Set<Day> available = snapshots.daysWithRows();
    due.forEach(each -> available.add(each.day()));
    return due.stream()
        .map(each -> plan(each.day()))
        .flatMap(plan -> Stream.of(plan.start().day(), plan.yesterday().day()))
        .filter(start -> !available.contains(start))
        .min(Comparator.naturalOrder())
        .orElse(null);
  }

  private DueDay.@Nullable Reason reasonToBuild(Day day, boolean predecessorIsDue) {
    BuiltDay known = snapshots.built().get(day);
    Optional<String> version = snapshots.versionOf(day);
    if (version.isEmpty()) {
      return DueDay.Reason.MISSING;
    }
    if (known == null || !known.version().equals(version.get())) {
      return DueDay.Reason.UNRECORDED;
    }
    BuiltDay.Inputs present = inputs(day);
    if (!known.inputs().settings().equals(present.settings())) {
      return DueDay.Reason.SETTINGS;
    }
    if (!known.inputs().log().equals(present.log()) && !loads.containsKey(day)) {
      return DueDay.Reason.LOG;
    }
    return predecessorIsDue || !known.inputs().predecessor().equals(present.predecessor())
        ? DueDay.Reason.PREDECESSOR
        : null;
  }

  private Load loadOf(Day day, String version) {
    Adoption adopted = rules.table().adoptedBase();
    if (adopted == null) {
      return ledger.loads().find(rules.table().name(), day, version);
    }
    // Of several adopted loads, the copy that finished then is the last before it.
    Instant until = adopted.dumpFinished();
    boolean isThatCopy =
        until != null && day.equals(loads.floorKey(Day.of(until, rules.calendar().businessZone())));
    return new Load(day, isThatCopy ? until : null);
  }
}
