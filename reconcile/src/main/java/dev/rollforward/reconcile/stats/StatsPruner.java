package dev.rollforward.reconcile.stats;

import static java.util.stream.Collectors.toSet;

import dev.rollforward.ledger.Captures;
import dev.rollforward.reconcile.stats.counters.Mapping;
import dev.rollforward.reconcile.stats.counters.Reading;
import dev.rollforward.reconcile.stats.counters.ReadingJson;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Deletes the statistics that were stored over a year ago, a month at a time. The days that needed
 * them are marked as expired first, so a kill half-way changes no check.
 *
 * <p>Example: in March 2022, with a reach of 7 days, the statistics that were stored before 13
 * February 2021 go. The days before 1 March 2021 expire.
 */
record StatsPruner(StatsSettings settings, Captures captures, Clock clock) {

  /** The files that are still in the folder stay known, so that they are not read again. */
  void prune(List<String> filesInFolder) {
    // A day can be compared with counters from up to stats.reach before it. The allowance for a
    // backlog looks back by the same time again.
    // The two days allow for the lag and for a change of time zone.
    Duration lookBack = settings.reach().multipliedBy(2).plusDays(2);
    Instant yearAgo =
        LocalDate.ofInstant(clock.instant(), ZoneOffset.UTC)
            .minusYears(1)
            .withDayOfMonth(1)
            .atStartOfDay(ZoneOffset.UTC)
            .toInstant();
    // The limit is the time of a stored row. Otherwise a clock that jumped to 2099 once would
    // expire every day until 2098.
    Instant limit = captures.lastSavedBefore(yearAgo.minus(lookBack)).orElse(null);
    if (limit == null || !limit.plus(lookBack).isAfter(captures.expiredBefore())) {
      return;
    }
    captures.expireBefore(limit.plus(lookBack));
    for (String subject : captures.subjects()) {
      List<Reading> readings = captures.readings(subject).stream().map(ReadingJson::read).toList();
      captures.deleteReadings(subject, unneeded(readings, limit), limit);
    }
    captures.deleteProblems(limit);
    captures.forgetOrigins(limit, filesInFolder);
  }

  /**
   * The identities of the readings that no newer day needs. {@link TableHistory} also uses old
   * readings to see which mappings exist, and which process a report without a name belongs to. So
   * the newest reading of each mapping stays, and of each run that such a report may belong to.
   */
  private List<String> unneeded(List<Reading> readings, Instant limit) {
    Predicate<Reading> isOld = reading -> !reading.instant(settings.hostZone()).isAfter(limit);
    Set<Optional<LocalDateTime>> unnamedStarts =
        readings.stream()
            .filter(reading -> reading.mapping().process().isEmpty() && !isOld.test(reading))
            .map(StatsPruner::start)
            .collect(toSet());
    Set<Mapping> mappingsSeen = new HashSet<>();
    Set<Map.Entry<Mapping, Optional<LocalDateTime>>> runsSeen = new HashSet<>();
    List<String> unneeded = new ArrayList<>();
    for (Reading reading :
        readings.stream().sorted(Comparator.comparing(Reading::takenAt).reversed()).toList()) {
      boolean isNewestOfMapping = mappingsSeen.add(reading.mapping());
      boolean isNewestOfRun = runsSeen.add(Map.entry(reading.mapping(), start(reading)));
      boolean stays =
          isNewestOfMapping || (isNewestOfRun && unnamedStarts.contains(start(reading)));
      if (isOld.test(reading) && !stays) {
        unneeded.add(reading.identity());
      }
    }
    return unneeded;
  }

  private static Optional<LocalDateTime> start(Reading reading) {
    return Optional.ofNullable(reading.widest().since());
  }
}
