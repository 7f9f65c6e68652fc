package dev.rollforward.reconcile.stats.compare;

import dev.rollforward.reconcile.stats.counters.Mapping;
import dev.rollforward.reconcile.stats.counters.Reading;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** All the readings of one mapping, from which the windows of any day are chosen. */
public final class MappingHistory {
  private final Mapping mapping;
  private final List<CounterSeries> series;
  private final Duration lag;
  private final Duration reach;

  public MappingHistory(
      Mapping mapping, List<Reading> readings, ZoneId hostZone, Duration lag, Duration reach) {
    this.mapping = mapping;
    this.series = CounterSeries.of(readings, hostZone);
    this.lag = lag;
    this.reach = reach;
  }

  /**
   * The windows that cover the most of the day without overlapping, in order. Usually there is one.
   * After a restart there is one before it and one after it.
   */
  public List<Window> windows(TimeRange day) {
    List<Window> candidates = new ArrayList<>();
    for (CounterSeries one : series) {
      one.around(day, lag, reach)
          .ifPresent(edges -> candidates.add(window(one, edges.get(0), edges.get(1), day)));
    }
    candidates.sort(Comparator.comparing(window -> window.range().end()));
    Comparator<List<Window>> better =
        Comparator.comparing((List<Window> windows) -> total(windows, range -> day.overlap(range)))
            .thenComparing(windows -> total(windows, TimeRange::length), Comparator.reverseOrder());
    // For each instant, this holds the best choice among the windows that have ended by then.
    NavigableMap<Instant, List<Window>> best = new TreeMap<>(Map.of(Instant.MIN, List.of()));
    for (Window candidate : candidates) {
      List<Window> with = new ArrayList<>(best.floorEntry(candidate.range().start()).getValue());
      with.add(candidate);
      if (better.compare(with, best.lastEntry().getValue()) > 0) {
        best.put(candidate.range().end(), with);
      }
    }
    return best.lastEntry().getValue();
  }

  private static Duration total(List<Window> windows, Function<TimeRange, Duration> measure) {
    return windows.stream().map(Window::range).map(measure).reduce(Duration.ZERO, Duration::plus);
  }

  private Window window(CounterSeries within, CounterPoint from, CounterPoint to, TimeRange day) {
    Instant start = from.at();
    Optional<Instant> lastSeen =
        from.kind() == CounterPoint.Kind.START ? lastSeen(within, start) : Optional.of(start);
    return new Window(
        mapping,
        new TimeRange(start, to.at()),
        to.counts().minus(from.counts()),
        new TimeRange(start.minus(lag), start),
        new TimeRange(lastSeen.orElse(start.minus(reach)).minus(lag), start),
        new TimeRange(start, from.latest()),
        new TimeRange(to.at().minus(lag), to.at()),
        new TimeRange(to.at(), to.latest()),
        lastSeen.isEmpty() && start.isBefore(day.start()),
        !within.startKnown());
  }

  /** The last time before a restart at which the mapping is known to have been counting. */
  private Optional<Instant> lastSeen(CounterSeries restarted, Instant start) {
    return series.stream()
        .filter(other -> other.points().firstKey().isBefore(restarted.points().firstKey()))
        .map(other -> other.points().floorKey(start))
        .filter(seen -> !seen.isBefore(start.minus(reach)))
        .max(Comparator.naturalOrder());
  }
}
