package dev.rollforward.pipeline.retention;

import static java.util.stream.Collectors.toCollection;

import dev.rollforward.model.Day;
import dev.rollforward.pipeline.state.DueDay;
import dev.rollforward.pipeline.state.TableState;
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
 * The day up to which the log may be dropped. That day must have rows, so that every later day can
 * still be rebuilt from them.
 *
 * <p>For example, if logs up to 20161205 are old enough but the newest snapshot among those days is
 * 20161130, the boundary is 20161130.
 *
 * @param partitions the log partitions that no later day needs
 * @param startingPoints the snapshots to keep: the boundary's, and those of later month ends, which
 *     become the boundary as time passes
 * @param obstacle what keeps the boundary earlier than retention asks, if an operator can remove it
 */
record RetentionBoundary(List<Day> partitions, Set<Day> startingPoints, @Nullable String obstacle) {
  static final RetentionBoundary NONE = new RetentionBoundary(List.of(), Set.of(), null);

  /** No log after the day {@code oldEnough} is dropped. */
  static RetentionBoundary of(TableState state, List<DueDay> due, Day oldEnough, Day today) {
    Day earliest = state.frozenThrough().orElse(state.loadDays().first());
    Map.Entry<Day, String> obstacle =
        obstacles(state, due, earliest, oldEnough).headMap(oldEnough, true).firstEntry();
    Day boundary =
        latestStart(
            state, earliest, obstacle == null ? oldEnough : obstacle.getKey().previous(), today);

    Set<Day> startingPoints =
        state.snapshots().results().tailMap(boundary, false).keySet().stream()
            .filter(RetentionBoundary::isMonthEnd)
            .collect(toCollection(HashSet::new));
    startingPoints.add(boundary);
    Set<Day> neededLater = state.log().index().partitionsAfter(boundary);
    List<Day> partitions =
        state
            .log()
            .partitions()
            .headMap(Collections.min(List.of(boundary, oldEnough)), true)
            .keySet()
            .stream()
            .filter(day -> !neededLater.contains(day))
            // Changes that came too late to apply are kept while their reject is open.
            .filter(day -> day.isAfter(earliest) || state.rejects().count(day) == 0)
            .toList();
    return new RetentionBoundary(
        partitions, startingPoints, obstacle == null ? null : obstacle.getValue());
  }

  static boolean isMonthEnd(Day day) {
    return day.next().date().getDayOfMonth() == 1;
  }

  /** The days that may still need their log, each with the reason. */
  private static NavigableMap<Day, String> obstacles(
      TableState state, List<DueDay> due, Day earliest, Day oldEnough) {
    NavigableMap<Day, String> obstacles = new TreeMap<>();
    for (DueDay each : due) {
      // A day that was never built is no obstacle once an old enough load has replaced it.
      Day nextLoad = state.loadDays().higher(each.day());
      if (each.isStale() || nextLoad == null || nextLoad.isAfter(oldEnough)) {
        obstacles.put(each.day(), each.day() + " has to be merged first");
      }
    }
    for (Day day = earliest.next(); !day.isAfter(oldEnough); day = day.next()) {
      if (state.rejects().count(day) > 0 && !state.loadDays().contains(day)) {
        obstacles.putIfAbsent(day, day + " has open rejects, whose retry would rebuild it");
      }
    }
    return obstacles;
  }

  /**
   * The latest day with rows from which all later days can be rebuilt. A day whose record ids
   * overlap those of earlier days is rebuilt from before them, which moves the result back.
   */
  private static Day latestStart(TableState state, Day earliest, Day latest, Day today) {
    NavigableSet<Day> withRows = state.snapshots().daysWithRows();
    Day start = Objects.requireNonNullElse(withRows.floor(latest), earliest);
    for (Day logged : state.loggedDays().headSet(today, true).descendingSet()) {
      if (logged.isAfter(start) && logged.isAfter(earliest)) {
        Day needed = state.plan(logged).start().day();
        start =
            needed.isBefore(start)
                ? Objects.requireNonNullElse(withRows.floor(needed), earliest)
                : start;
      }
    }
    return Collections.max(List.of(start, earliest));
  }
}
