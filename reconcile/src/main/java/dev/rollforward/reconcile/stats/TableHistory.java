package dev.rollforward.reconcile.stats;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.rollforward.ledger.Captures;
import dev.rollforward.model.Day;
import dev.rollforward.reconcile.stats.compare.DayStatistics;
import dev.rollforward.reconcile.stats.compare.MappingHistory;
import dev.rollforward.reconcile.stats.compare.TimeRange;
import dev.rollforward.reconcile.stats.counters.Mapping;
import dev.rollforward.reconcile.stats.counters.Reading;
import dev.rollforward.reconcile.stats.counters.ReadingJson;
import dev.rollforward.reconcile.stats.counters.TableName;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/**
 * All the stored statistics of one table, arranged so that a day is quick to look up.
 *
 * @param expiredBefore the days that start before this may have lost statistics
 */
record TableHistory(
    List<MappingHistory> mappings, List<Captures.Problem> problems, Instant expiredBefore) {
  static TableHistory read(TableName name, Captures captures, StatsSettings settings) {
    List<Captures.Problem> problems =
        captures.problems(name.lastPart()).stream()
            .filter(problem -> !settings.ignores(problem.process()))
            .toList();
    Map<Mapping, List<Reading>> readings =
        captures.readings(name.lastPart()).stream()
            .map(ReadingJson::read)
            .collect(groupingBy(Reading::mapping));
    assignUnnamedReadings(readings);
    List<Mapping> inOrder = new ArrayList<>(readings.keySet());
    inOrder.sort(
        Comparator.comparing(Mapping::processType).thenComparing(Mapping::fingerprintText));
    List<MappingHistory> mappings = new ArrayList<>();
    for (Mapping each : inOrder) {
      Stream<String> names = Stream.of(each.process(), each.trail(), each.target().text());
      if (isForTable(each, name, readings.keySet()) && names.noneMatch(settings::ignores)) {
        List<Reading> own = requireNonNull(readings.get(each));
        mappings.add(
            new MappingHistory(each, own, settings.hostZone(), settings.lag(), settings.reach()));
      }
    }
    // This is read last, so it covers whatever another process has deleted in the meantime.
    return new TableHistory(mappings, problems, captures.expiredBefore());
  }

  boolean isExpired(Day day, ZoneId zone) {
    return TimeRange.of(day, zone).start().isBefore(expiredBefore);
  }

  DayStatistics on(Day day, ZoneId zone) {
    TimeRange range = TimeRange.of(day, zone);
    // The next day's capture gives the end of this day, so its problems count too.
    Instant end = range.end().atZone(zone).plusDays(1).toInstant();
    return new DayStatistics(
        range,
        zone,
        mappings.stream().flatMap(mapping -> mapping.windows(range).stream()).toList(),
        problems.stream()
            .filter(
                problem ->
                    !problem.capturedAt().isBefore(range.start())
                        && problem.capturedAt().isBefore(end))
            .map(Captures.Problem::text)
            .distinct()
            .toList());
  }

  /**
   * A report that was pasted without its first line names no process. If exactly one process has
   * the same mapping and the same start time, the report is given to that process.
   */
  private static void assignUnnamedReadings(Map<Mapping, List<Reading>> readings) {
    for (Mapping unnamed :
        readings.keySet().stream().filter(mapping -> mapping.process().isEmpty()).toList()) {
      for (Reading reading : requireNonNull(readings.remove(unnamed))) {
        List<Mapping> owners = new ArrayList<>();
        readings.forEach(
            (mapping, others) -> {
              if (!mapping.equals(unnamed)
                  && mapping.withProcess("").equals(unnamed)
                  && others.stream().anyMatch(other -> startTogether(reading, other))) {
                owners.add(mapping);
              }
            });
        Mapping owner = owners.size() == 1 ? owners.get(0) : unnamed;
        readings.computeIfAbsent(owner, unused -> new ArrayList<>()).add(reading);
      }
    }
  }

  private static boolean startTogether(Reading one, Reading other) {
    return !one.widest().isResetByClock()
        && Objects.equals(one.widest().since(), other.widest().since());
  }

  /**
   * A mapping is found by its source name, or else by its target name. With {@code MAP APP.GOODS,
   * TARGET SHOP.ITEMS}, the handler writes SHOP.ITEMS, so the settings use that name.
   */
  private static boolean isForTable(Mapping mapping, TableName name, Set<Mapping> all) {
    Stream<Mapping> sameType =
        all.stream().filter(one -> one.processType() == mapping.processType());
    return mapping.source().matches(name)
        || (mapping.target().matches(name)
            && sameType.noneMatch(one -> one.source().matches(name)));
  }
}
