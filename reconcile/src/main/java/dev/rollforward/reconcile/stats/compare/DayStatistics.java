package dev.rollforward.reconcile.stats.compare;

import dev.rollforward.model.Fingerprint;
import dev.rollforward.reconcile.stats.counters.Mapping;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Everything that the check of one table's day uses, apart from the log.
 *
 * @param windows sorted by mapping, and then by time
 * @param problems what could not be captured or read around the day
 */
public record DayStatistics(
    TimeRange day, ZoneId zone, List<Window> windows, List<String> problems) {
  /** The ledger stores this with each day. When it changes, the day is checked again. */
  public String fingerprint() {
    String windowsText = windows.stream().map(Window::fingerprintText).toList().toString();
    return Fingerprint.of(
        Stream.concat(
                Stream.of(day.fingerprintText(), zone.getId(), windowsText), problems.stream())
            .toList());
  }

  List<Mapping> mappings() {
    return windows.stream().map(Window::mapping).distinct().toList();
  }

  /** The parts of the day that a mapping's windows leave out. */
  List<TimeRange> gaps(Mapping mapping) {
    List<TimeRange> gaps = new ArrayList<>();
    Instant covered = day.start();
    for (Window window : windows) {
      if (window.mapping().equals(mapping)) {
        gaps.add(day.clip(covered, window.range().start()));
        covered = window.range().end();
      }
    }
    gaps.add(day.clip(covered, day.end()));
    return gaps.stream().filter(gap -> !gap.length().isZero()).toList();
  }

  /**
   * The source names, if the name in the settings matches more than one table. For example, {@code
   * ORDERS} matches both {@code APP.ORDERS} and {@code OLD.ORDERS}.
   */
  List<String> ambiguousNames() {
    List<Mapping> mappings = mappings();
    return mappings.stream()
        .filter(
            mapping ->
                mappings.stream()
                    .anyMatch(
                        other ->
                            other.processType() == mapping.processType()
                                && !other.source().matches(mapping.source())))
        .map(mapping -> mapping.source().text())
        .distinct()
        .toList();
  }
}
