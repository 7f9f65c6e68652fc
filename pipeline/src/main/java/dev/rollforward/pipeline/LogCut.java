package dev.rollforward.pipeline;

import static java.util.stream.Collectors.toCollection;

import dev.rollforward.model.Day;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Where a log can be cut: at a day with rows from which every later day can be rebuilt.
 *
 * @param partitions those of the log that nothing needs after that
 * @param startingPoints that day, and the month ends that will follow it in that part
 * @param obstacle what keeps the cut earlier than retention asks, if an operator can remove it
 */
record LogCut(List<Day> partitions, Set<Day> startingPoints, @Nullable String obstacle) {
  /** No log after {@code oldEnough} is dropped. */
  static LogCut of(TableState state, List<DueDay> due, Day oldEnough, Day today) {
    Day floor = state.frozenThrough().orElse(state.loadDays().first());
    NavigableMap<Day, String> obstacles = new TreeMap<>();
    for (DueDay each : due) {
      Day nextLoad = state.loadDays().higher(each.day());
      if (each.isStale() || nextLoad == null || nextLoad.isAfter(oldEnough)) {
        obstacles.put(each.day(), each.day() + " has to be merged first");
      }
    }
    for (Day day = floor.next(); !day.isAfter(oldEnough); day = day.next()) {
      if (state.openRejects(day) > 0 && !state.loadDays().contains(day)) {
        obstacles.putIfAbsent(day, day + " has open rejects, whose retry would rebuild it");
      }
    }
    Map.Entry<Day, String> first = obstacles.headMap(oldEnough, true).firstEntry();
    Day start =
        cleanStart(state, floor, first == null ? oldEnough : first.getKey().previous(), today);

    Set<Day> startingPoints =
        state.snapshots().results().tailMap(start, false).keySet().stream()
            .filter(ArchivePlan::isMonthEnd)
            .collect(toCollection(HashSet::new));
    startingPoints.add(start);
    Set<Day> later = state.logIndex().partitionsAfter(start);
    // Changes that came too late to apply are kept while their reject is open.
    List<Day> partitions =
        state
            .log()
            .partitions()
            .headMap(Collections.min(List.of(start, oldEnough)), true)
            .keySet()
            .stream()
            .filter(
                day -> !later.contains(day) && (day.isAfter(floor) || state.openRejects(day) == 0))
            .toList();
    return new LogCut(partitions, startingPoints, first == null ? null : first.getValue());
  }

  /** A day whose ids reach back into earlier days is rebuilt from before those. */
  private static Day cleanStart(TableState state, Day floor, Day latest, Day today) {
    NavigableSet<Day> withRows = state.snapshots().daysWithRows();
    Day start = Objects.requireNonNullElse(withRows.floor(latest), floor);
    for (Day logged : state.loggedDays().headSet(today, true).descendingSet()) {
      if (logged.isAfter(start) && logged.isAfter(floor)) {
        Day needed = state.plan(logged).start().day();
        start =
            needed.isBefore(start)
                ? Objects.requireNonNullElse(withRows.floor(needed), floor)
                : start;
      }
    }
    return Collections.max(List.of(start, floor));
  }
}
