package dev.rollforward.reconcile.stats;

import dev.rollforward.model.Fingerprint;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * All that the check of one table's day rests on, apart from the log.
 *
 * @param windows by route, and then by time
 */
record Evidence(Span day, ZoneId zone, List<Window> windows, List<String> problems) {
  String fingerprint() {
    return Fingerprint.of(Stream.concat(Stream.of(day, zone, windows), problems.stream()).toList());
  }

  List<Route> routes() {
    return windows.stream().map(Window::route).distinct().toList();
  }

  /** The parts of the day that a route's windows leave out. */
  List<Span> gaps(Route route) {
    List<Span> gaps = new ArrayList<>();
    Instant covered = day.start();
    for (Window window : windows) {
      if (window.route().equals(route)) {
        gaps.add(day.clip(covered, window.span().start()));
        covered = window.span().end();
      }
    }
    gaps.add(day.clip(covered, day.end()));
    return gaps.stream().filter(gap -> !gap.length().isZero()).toList();
  }

  /** The names of different tables, all of which the settings' name fits. */
  List<String> rivalNames() {
    List<Route> routes = routes();
    return routes.stream()
        .filter(
            route ->
                routes.stream()
                    .anyMatch(
                        other ->
                            other.role() == route.role() && !other.source().mayBe(route.source())))
        .map(route -> route.source().text())
        .distinct()
        .toList();
  }
}
