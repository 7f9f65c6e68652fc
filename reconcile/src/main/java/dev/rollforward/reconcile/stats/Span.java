package dev.rollforward.reconcile.stats;

import dev.rollforward.model.Day;
import dev.rollforward.warehouse.ValueText;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;

/** The time from one instant up to, but not including, another. */
record Span(Instant start, Instant end) {
  static Span of(Day day, ZoneId zone) {
    return new Span(
        day.date().atStartOfDay(zone).toInstant(),
        day.date().plusDays(1).atStartOfDay(zone).toInstant());
  }

  Duration length() {
    return Duration.between(start, end);
  }

  /** What another span has in common with this one; of no length if nothing. */
  Span clip(Instant from, Instant to) {
    Instant first = from.isAfter(start) ? from : start;
    Instant last = to.isBefore(end) ? to : end;
    return new Span(first, last.isAfter(first) ? last : first);
  }

  Duration shareOf(Instant from, Instant to) {
    return clip(from, to).length();
  }

  String text(ZoneId zone) {
    return ValueText.of(LocalDateTime.ofInstant(start, zone))
        + " to "
        + ValueText.of(LocalDateTime.ofInstant(end, zone));
  }
}
