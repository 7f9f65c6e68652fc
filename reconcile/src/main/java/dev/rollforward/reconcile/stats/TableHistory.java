package dev.rollforward.reconcile.stats;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.rollforward.ledger.Captures;
import dev.rollforward.model.Day;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** All that the captures say of one table, arranged so that a day is quick to look up. */
final class TableHistory {
  private final StatsSettings settings;
  private final List<RouteHistory> routes;
  private final List<Captures.Problem> problems;

  TableHistory(TableName name, Captures captures, StatsSettings settings) {
    this.settings = settings;
    this.problems =
        captures.problems(name.lastPart()).stream()
            .filter(problem -> !settings.ignores(problem.process()))
            .toList();
    Map<Route, List<Reading>> readings =
        captures.readings(name.lastPart()).stream()
            .map(ReadingJson::read)
            .collect(groupingBy(Reading::route));
    nameProcesses(readings);
    this.routes =
        readings.entrySet().stream()
            .filter(
                entry ->
                    carries(entry.getKey(), name, readings.keySet()) && !isIgnored(entry.getKey()))
            .map(
                entry ->
                    new RouteHistory(
                        entry.getKey(), Series.of(entry.getValue(), settings.hostZone())))
            .sorted(
                Comparator.comparing((RouteHistory history) -> history.route().role())
                    .thenComparing(history -> history.route().toString()))
            .toList();
  }

  Evidence on(Day day, ZoneId zone) {
    Span span = Span.of(day, zone);
    // A capture gives the end of the day before its own, and the start of its own.
    Instant end = span.end().atZone(zone).plusDays(1).toInstant();
    return new Evidence(
        span,
        zone,
        routes.stream().flatMap(route -> route.windows(span, settings).stream()).toList(),
        problems.stream()
            .filter(
                problem ->
                    !problem.capturedAt().isBefore(span.start())
                        && problem.capturedAt().isBefore(end))
            .map(Captures.Problem::text)
            .distinct()
            .toList());
  }

  /** A report pasted without its first line is that of the one process which started with it. */
  private static void nameProcesses(Map<Route, List<Reading>> readings) {
    for (Route unnamed :
        readings.keySet().stream().filter(route -> route.process().isEmpty()).toList()) {
      for (Reading reading : requireNonNull(readings.remove(unnamed))) {
        List<Route> owners =
            readings.entrySet().stream()
                .filter(
                    entry ->
                        !entry.getKey().equals(unnamed) && entry.getKey().in("").equals(unnamed))
                .filter(
                    entry ->
                        entry.getValue().stream().anyMatch(other -> startTogether(reading, other)))
                .map(Map.Entry::getKey)
                .toList();
        readings
            .computeIfAbsent(
                owners.size() == 1 ? owners.get(0) : unnamed, unused -> new ArrayList<>())
            .add(reading);
      }
    }
  }

  private static boolean startTogether(Reading one, Reading other) {
    return !one.widest().startsByTheClock()
        && Objects.equals(one.widest().since(), other.widest().since());
  }

  /** The settings may name a table by its target, which is what a handler writes after a rename. */
  private static boolean carries(Route route, TableName name, Set<Route> all) {
    return route.source().mayBe(name)
        || (route.target().mayBe(name)
            && all.stream()
                .noneMatch(other -> other.role() == route.role() && other.source().mayBe(name)));
  }

  private boolean isIgnored(Route route) {
    return Stream.of(route.process(), route.trail(), route.target().text())
        .anyMatch(settings::ignores);
  }
}
