package dev.rollforward.reconcile.stats;

import dev.rollforward.model.SafeText;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;

/**
 * One mapping in one process, which has counters of its own. Two routes are never added up.
 *
 * @param process empty if the capture does not name it
 * @param trail empty if the capture names none
 * @param repeat how many mappings that look the same came before it in the report
 */
record Route(
    Role role, String process, String trail, TableName source, TableName target, int repeat) {
  Route(Role role, String process, String trail, String source, String target) {
    this(
        role,
        SafeText.printable(process.toUpperCase(Locale.ROOT)),
        SafeText.printable(trail),
        new TableName(SafeText.printable(source)),
        new TableName(SafeText.printable(target)),
        0);
  }

  Route in(String otherProcess) {
    return new Route(role, otherProcess, trail, source, target, repeat);
  }

  /** Counts this mapping among those of its report, and tells it from them. */
  Route numbered(Map<Route, Integer> seen) {
    return new Route(role, process, trail, source, target, seen.merge(this, 1, Integer::sum) - 1);
  }

  /** As short as tells it from the other routes. */
  String labelAmong(Collection<Route> routes) {
    String label = (role + " " + process).strip();
    if (routes.stream()
        .noneMatch(
            other -> !equals(other) && other.role == role && other.process.equals(process))) {
      return label;
    }
    return "%s (%s%s%s)"
        .formatted(
            label,
            trail.isEmpty() ? "" : trail + ", ",
            target,
            repeat == 0 ? "" : ", mapping " + (repeat + 1));
  }
}
