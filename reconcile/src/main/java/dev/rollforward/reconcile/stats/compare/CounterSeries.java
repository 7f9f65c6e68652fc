package dev.rollforward.reconcile.stats.compare;

import dev.rollforward.reconcile.stats.counters.Reading;
import dev.rollforward.reconcile.stats.counters.Section;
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
 * Points of counters that were never set back. The difference between any two points is the number
 * of changes between them.
 *
 * @param startKnown false if a restart would show only as a counter that fell
 */
record CounterSeries(NavigableMap<Instant, CounterPoint> points, boolean startKnown) {
  private static final Comparator<CounterPoint> ORDER =
      Comparator.comparing(CounterPoint::at)
          .thenComparingLong(point -> point.counts().operations())
          .thenComparing(CounterPoint::kind)
          .thenComparing(point -> point.counts().fingerprintText());

  /**
   * Splits one mapping's readings into series. Readings with the same start time are of one run.
   */
  static List<CounterSeries> of(List<Reading> readings, ZoneId hostZone) {
    SortedMap<Optional<LocalDateTime>, List<CounterPoint>> runs =
        new TreeMap<>(Comparator.comparing(since -> since.orElse(LocalDateTime.MIN)));
    for (Reading reading : readings) {
      runs.computeIfAbsent(
              Optional.ofNullable(reading.widest().since()), unused -> new ArrayList<>())
          .addAll(pointsOf(reading, reading.zone(hostZone)));
    }
    List<CounterSeries> series = new ArrayList<>();
    runs.forEach(
        (since, points) -> series.addAll(splitWhereCountersFall(points, since.isPresent())));
    return series;
  }

  private static List<CounterPoint> pointsOf(Reading reading, ZoneId zone) {
    Section widest = reading.widest();
    List<CounterPoint> points = new ArrayList<>();
    instant(reading.takenAt(), zone)
        .ifPresent(
            at -> points.add(new CounterPoint(at, CounterPoint.Kind.REQUEST, widest.counts())));
    for (Section section : reading.sections()) {
      boolean first = Objects.equals(section.since(), widest.since());
      CounterPoint.Kind kind =
          (first ? widest : section).isResetByClock()
              ? CounterPoint.Kind.CLOCK
              : first ? CounterPoint.Kind.START : CounterPoint.Kind.REQUEST;
      instant(section.since(), zone)
          .ifPresent(
              at ->
                  points.add(new CounterPoint(at, kind, widest.counts().minus(section.counts()))));
    }
    return points;
  }

  /** Empty in the hour that happens twice when the clocks go back, since a guess could be wrong. */
  private static Optional<Instant> instant(@Nullable LocalDateTime time, ZoneId zone) {
    return time == null || zone.getRules().getValidOffsets(time).size() > 1
        ? Optional.empty()
        : Optional.of(time.atZone(zone).toInstant());
  }

  private static List<CounterSeries> splitWhereCountersFall(
      List<CounterPoint> points, boolean startKnown) {
    List<CounterSeries> series = new ArrayList<>();
    CounterPoint previous = null;
    for (CounterPoint point : points.stream().sorted(ORDER).toList()) {
      if (previous != null && previous.at().equals(point.at())) {
        continue;
      }
      if (previous == null || !point.counts().includes(previous.counts())) {
        series.add(new CounterSeries(new TreeMap<>(), startKnown));
      }
      series.get(series.size() - 1).points().put(point.at(), point);
      previous = point;
    }
    return series;
  }

  /** The two points that cover the most of a day, and reach the least beyond it. */
  Optional<List<CounterPoint>> around(TimeRange day, Duration lag, Duration reach) {
    if (!points.firstKey().isBefore(day.end()) || !points.lastKey().isAfter(day.start())) {
      return Optional.empty();
    }
    CounterPoint from =
        edge(
            day.start(),
            points.floorEntry(day.start()),
            points.ceilingEntry(day.start()),
            lag,
            reach);
    CounterPoint to =
        edge(day.end(), points.ceilingEntry(day.end()), points.floorEntry(day.end()), lag, reach);
    return day.overlap(new TimeRange(from.at(), to.at())).isZero()
        ? Optional.empty()
        : Optional.of(List.of(from, to));
  }

  /**
   * Chooses the point for one edge of the day. The nearest point outside the day wins if it is
   * within reach, unless only the inside point is within the lag of the edge. For example, a day
   * ends at a capture of 23:59:50, and not at one of 02:00.
   */
  private static CounterPoint edge(
      Instant edge,
      Map.@Nullable Entry<Instant, CounterPoint> outside,
      Map.Entry<Instant, CounterPoint> inside,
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
