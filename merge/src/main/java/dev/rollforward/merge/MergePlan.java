package dev.rollforward.merge;

import dev.rollforward.model.CommitTime;
import dev.rollforward.model.CommitWindow;
import dev.rollforward.model.Day;
import dev.rollforward.model.Partition;
import dev.rollforward.sql.ChangeStatements;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** What the merge of one day reads. Making a plan touches no warehouse. */
public final class MergePlan {
  private final MergeRules rules;
  private final LogIndex log;
  private final Load load;
  private final Day day;
  private final Day firstDay;

  /**
   * The load is the newest up to the day, and every snapshot between them is up to date. The
   * snapshot of a load's own day is that load.
   */
  public MergePlan(MergeRules rules, LogIndex log, Load load, Day day) {
    this(rules, log, load, null, day);
  }

  /**
   * For a log that is whole only after a settled day, whose snapshot is the oldest to start from.
   */
  public MergePlan(MergeRules rules, LogIndex log, Load load, @Nullable Day settled, Day day) {
    this.rules = rules;
    this.log = log;
    this.load = load;
    this.day = day;
    Day oldestStart = settled == null || settled.isBefore(load.day()) ? load.day() : settled;
    this.firstDay = hasChanges() ? log.firstDayToFold(oldestStart, day) : day;
  }

  public MergeRules rules() {
    return rules;
  }

  public Day day() {
    return day;
  }

  public boolean hasChanges() {
    return day.isAfter(load.day()) && log.days().contains(day);
  }

  /** The snapshot that the changes are applied to. It is older than yesterday's if ids overlap. */
  public Partition start() {
    return snapshotOf(firstDay.previous());
  }

  public Partition yesterday() {
    return snapshotOf(day.previous());
  }

  public Partition target() {
    return rules.table().result().on(day);
  }

  /** The last commit time that the load may already hold, if that reaches these changes. */
  public Optional<CommitTime> overlapEnd() {
    return Optional.ofNullable(load.until())
        .map(rules.calendar()::commitTimeAt)
        .filter(end -> end.compareTo(window().start()) >= 0);
  }

  CommitWindow window() {
    return rules.calendar().window(firstDay, day);
  }

  CommitTime dayStart() {
    return rules.calendar().window(day, day).start();
  }

  /** The folded days that have changes, the newest first. */
  Set<Day> loggedDays() {
    return log.days().subSet(firstDay, true, day, true).descendingSet();
  }

  List<Day> strayDays() {
    return log.strayDays(load.day(), day);
  }

  /** Whether the day has a load, which is then its snapshot. */
  public boolean isLoadDay() {
    return day.equals(load.day());
  }

  private List<Day> partitions() {
    return hasChanges() ? log.partitionsOf(firstDay, day) : List.of(day);
  }

  ChangeStatements.Selection selection() {
    return rules.selection(partitions(), window());
  }

  /** The folded days and the stray ones together. */
  ChangeStatements.Selection selectionWithStrays() {
    NavigableSet<Day> days = new TreeSet<>(loggedDays());
    days.addAll(strayDays());
    return rules.selection(
        days.stream().flatMap(each -> log.partitionsOf(each, each).stream()).distinct().toList(),
        rules.calendar().window(days.first(), days.last()));
  }

  MergeRefusedException refusal(String reason, String remedy) {
    return new MergeRefusedException(
        "Cannot merge %s for %s: %s\nNothing was written. %s"
            .formatted(rules.table().name(), day, reason, remedy));
  }

  private Partition snapshotOf(Day earlier) {
    return earlier.isAfter(load.day())
        ? rules.table().result().on(earlier)
        : rules.table().base().on(load.day());
  }
}
