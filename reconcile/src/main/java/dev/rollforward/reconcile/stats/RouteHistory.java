package dev.rollforward.reconcile.stats;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/** All that the captures say of one route. */
record RouteHistory(Route route, List<Series> series) {
  /** Windows that do not overlap and together cover the most of the day, in order. */
  List<Window> windows(Span day, StatsSettings settings) {
    List<Window> candidates = new ArrayList<>();
    for (Series one : series) {
      one.around(day, settings.lag(), settings.reach())
          .ifPresent(
              edges -> candidates.add(window(one, edges.get(0), edges.get(1), day, settings)));
    }
    candidates.sort(Comparator.comparing(window -> window.span().end()));
    Comparator<List<Window>> better =
        Comparator.comparing(
                (List<Window> windows) ->
                    total(windows, span -> day.shareOf(span.start(), span.end())))
            .thenComparing(windows -> total(windows, Span::length), Comparator.reverseOrder());
    // The best choice among the windows that have ended by each instant.
    NavigableMap<Instant, List<Window>> best = new TreeMap<>(Map.of(Instant.MIN, List.of()));
    for (Window candidate : candidates) {
      List<Window> with = new ArrayList<>(best.floorEntry(candidate.span().start()).getValue());
      with.add(candidate);
      if (better.compare(with, best.lastEntry().getValue()) > 0) {
        best.put(candidate.span().end(), with);
      }
    }
    return best.lastEntry().getValue();
  }

  private static Duration total(List<Window> windows, Function<Span, Duration> measure) {
    return windows.stream().map(Window::span).map(measure).reduce(Duration.ZERO, Duration::plus);
  }

  private Window window(Series within, Mark from, Mark to, Span day, StatsSettings settings) {
    Instant start = from.at();
    Optional<Instant> lastSeen =
        from.cause() == Mark.Cause.START
            ? lastSeen(within, start, settings.reach())
            : Optional.of(start);
    return new Window(
        route,
        new Span(start, to.at()),
        to.tally().minus(from.tally()),
        new Span(start.minus(settings.lag()), start),
        new Span(lastSeen.orElse(start.minus(settings.reach())).minus(settings.lag()), start),
        new Span(start, from.latest()),
        new Span(to.at().minus(settings.lag()), to.at()),
        new Span(to.at(), to.latest()),
        lastSeen.isEmpty() && start.isBefore(day.start()),
        !within.startKnown());
  }

  /** When the route was last known to be counting, before it started again. */
  private Optional<Instant> lastSeen(Series restarted, Instant start, Duration reach) {
    return series.stream()
        .filter(other -> other.marks().firstKey().isBefore(restarted.marks().firstKey()))
        .map(other -> other.marks().floorKey(start))
        .filter(seen -> !seen.isBefore(start.minus(reach)))
        .max(Comparator.naturalOrder());
  }
}
