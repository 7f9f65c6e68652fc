package dev.rollforward.pipeline;

import static java.util.stream.Collectors.toSet;

import dev.rollforward.model.Day;
import dev.rollforward.model.DayRanges;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * What a table's retention lets go.
 *
 * @param logsHeldBy why logs that are old enough stay, if any do for a reason that needs an
 *     operator
 */
public record ArchivePlan(List<Day> snapshots, List<Day> logs, @Nullable String logsHeldBy) {
  public static ArchivePlan of(Pipeline pipeline, TableSettings table, TableState state) {
    if (state.loadDays().isEmpty() || !table.retention().dropsAnything()) {
      return new ArchivePlan(List.of(), List.of(), null);
    }
    // Counted from the newest snapshot, so that a table that is behind keeps its days.
    Day last = state.newestDay().orElseThrow();
    Day newest = Collections.min(List.of(last, pipeline.today().previous()));
    List<DueDay> due = state.due(last, null);
    Set<Day> needed = new HashSet<>(Set.of(last));
    if (table.afterPublish() != null) {
      needed.addAll(pipeline.ledger().notifications().awaitingAfterPublish(table.name()));
    }
    for (DueDay each : due) {
      needed.addAll(
          List.of(each.day(), each.day().previous(), state.plan(each.day()).start().day()));
    }

    Integer logDays = table.table().adoptedLog() == null ? table.retention().logDays() : null;
    LogCut cut =
        logDays == null ? null : LogCut.of(state, due, newest.plus(-logDays), pipeline.today());
    List<Day> logs = cut == null ? List.of() : cut.partitions();
    if (cut != null) {
      needed.addAll(cut.startingPoints());
    }
    if (logs.isEmpty()) {
      state.frozenThrough().ifPresent(needed::add);
    }
    return new ArchivePlan(
        oldSnapshots(state, table.retention(), newest).stream()
            .filter(day -> !needed.contains(day))
            .toList(),
        logs,
        cut == null ? null : cut.obstacle());
  }

  public boolean isEmpty() {
    return snapshots.isEmpty() && logs.isEmpty();
  }

  /** As in "the snapshots of 20161201 to 20161203 and the logs of 20161201". */
  public String describe() {
    StringJoiner parts = new StringJoiner(" and ").setEmptyValue("nothing");
    if (!snapshots.isEmpty()) {
      parts.add("the snapshots of " + DayRanges.describe(snapshots));
    }
    if (!logs.isEmpty()) {
      parts.add("the logs of " + DayRanges.describe(logs));
    }
    return parts.toString();
  }

  static boolean isMonthEnd(Day day) {
    return day.next().date().getDayOfMonth() == 1;
  }

  private static List<Day> oldSnapshots(TableState state, RetentionSettings retention, Day newest) {
    if (retention.snapshotDays() == null) {
      return List.of();
    }
    NavigableSet<Day> results = state.snapshots().results().navigableKeySet();
    Set<Day> monthEnds =
        results.descendingSet().stream()
            .filter(ArchivePlan::isMonthEnd)
            .limit(Objects.requireNonNullElse(retention.monthEnds(), Integer.MAX_VALUE))
            .collect(toSet());
    return results.headSet(newest.plus(-retention.snapshotDays()), true).stream()
        .filter(day -> !monthEnds.contains(day))
        .toList();
  }
}
