package dev.rollforward.reconcile.stats.compare;

import dev.rollforward.model.Day;
import dev.rollforward.warehouse.ValueText;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;

/** The time from one instant up to, but not including, another. */
public record TimeRange(Instant start, Instant end) {
  public static TimeRange of(Day day, ZoneId zone) {
    return new TimeRange(
        day.date().atStartOfDay(zone).toInstant(),
        day.date().plusDays(1).atStartOfDay(zone).toInstant());
  }

  Duration length() {
    return Duration.between(start, end);
  }

  /** The part of this range between two instants. Its length is zero if there is no such part. */
  TimeRange clip(Instant from, Instant to) {
    Instant first = from.isAfter(start) ? from : start;
    Instant last = to.isBefore(end) ? to : end;
    return new TimeRange(first, last.isAfter(first) ? last : first);
  }

  Duration overlap(TimeRange other) {
    return clip(other.start, other.end).length();
  }

  /** Stored fingerprints are made from this text, so it must not change. */
  String fingerprintText() {
    return "Span[start=%s, end=%s]".formatted(start, end);
  }

  String text(ZoneId zone) {
    return ValueText.of(LocalDateTime.ofInstant(start, zone))
        + " to "
        + ValueText.of(LocalDateTime.ofInstant(end, zone));
  }
}
