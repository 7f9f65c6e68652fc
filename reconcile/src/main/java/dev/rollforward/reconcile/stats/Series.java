package dev.rollforward.reconcile.stats;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Marks of counters that ran without a break, so that any two give the changes between them.
 *
 * @param startKnown false if a restart would show only as a counter that fell
 */
record Series(NavigableMap<Instant, Mark> marks, boolean startKnown) {
  private static final Comparator<Mark> ORDER =
      Comparator.comparing(Mark::at)
          .thenComparingLong(mark -> mark.tally().operations())
          .thenComparing(Mark::cause)
          .thenComparing(mark -> mark.tally().toString());

  /** One route's readings. Those whose widest sections start together belong to one run. */
  static List<Series> of(List<Reading> readings, ZoneId hostZone) {
    SortedMap<Optional<LocalDateTime>, List<Mark>> runs =
        new TreeMap<>(Comparator.comparing(since -> since.orElse(LocalDateTime.MIN)));
    for (Reading reading : readings) {
      runs.computeIfAbsent(
              Optional.ofNullable(reading.widest().since()), unused -> new ArrayList<>())
          .addAll(marksOf(reading, reading.zone(hostZone)));
    }
    List<Series> series = new ArrayList<>();
    runs.forEach((since, marks) -> series.addAll(splitWhereCountersFall(marks, since.isPresent())));
    return series;
  }

  private static List<Mark> marksOf(Reading reading, ZoneId zone) {
    Section widest = reading.widest();
    List<Mark> marks = new ArrayList<>();
    instant(reading.takenAt(), zone)
        .ifPresent(at -> marks.add(new Mark(at, Mark.Cause.REQUEST, widest.tally())));
    for (Section section : reading.sections()) {
      boolean first = Objects.equals(section.since(), widest.since());
      Mark.Cause cause =
          (first ? widest : section).startsByTheClock()
              ? Mark.Cause.CLOCK
              : first ? Mark.Cause.START : Mark.Cause.REQUEST;
      instant(section.since(), zone)
          .ifPresent(at -> marks.add(new Mark(at, cause, widest.tally().minus(section.tally()))));
    }
    return marks;
  }

  /** Empty in the hour that happens twice when the clocks go back: a guess could be an hour out. */
  private static Optional<Instant> instant(@Nullable LocalDateTime time, ZoneId zone) {
    return time == null || zone.getRules().getValidOffsets(time).size() > 1
        ? Optional.empty()
        : Optional.of(time.atZone(zone).toInstant());
  }

  private static List<Series> splitWhereCountersFall(List<Mark> marks, boolean startKnown) {
    List<Series> series = new ArrayList<>();
    Mark previous = null;
    for (Mark mark : marks.stream().sorted(ORDER).toList()) {
      if (previous != null && previous.at().equals(mark.at())) {
        continue;
      }
      if (previous == null || !mark.tally().includes(previous.tally())) {
        series.add(new Series(new TreeMap<>(), startKnown));
      }
      series.get(series.size() - 1).marks().put(mark.at(), mark);
      previous = mark;
    }
    return series;
  }

  /** The two marks that cover the most of a day, and reach the least beyond it. */
  Optional<List<Mark>> around(Span day, Duration lag, Duration reach) {
    if (!marks.firstKey().isBefore(day.end()) || !marks.lastKey().isAfter(day.start())) {
      return Optional.empty();
    }
    Mark from =
        edge(
            day.start(),
            marks.floorEntry(day.start()),
            marks.ceilingEntry(day.start()),
            lag,
            reach);
    Mark to =
        edge(day.end(), marks.ceilingEntry(day.end()), marks.floorEntry(day.end()), lag, reach);
    return day.shareOf(from.at(), to.at()).isZero()
        ? Optional.empty()
        : Optional.of(List.of(from, to));
  }

  /** A mark within the lag of the day's edge is as good as one on it, and better than a far one. */
  private static Mark edge(
      Instant edge,
      Map.@Nullable Entry<Instant, Mark> outside,
      Map.Entry<Instant, Mark> inside,
      Duration lag,
      Duration reach) {
    Duration allowed = isWithin(inside.getKey(), edge, lag) ? lag : reach;
    return outside != null && isWithin(outside.getKey(), edge, allowed)
        ? outside.getValue()
        : inside.getValue();
  }

  private static boolean isWithin(Instant one, Instant other, Duration distance) {
    return Duration.between(one, other).abs().compareTo(distance) <= 0;
  }
}
