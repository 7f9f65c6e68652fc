package dev.rollforward.model;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;

/** Maps the source's commit times to business days. The machine's own zone plays no part. */
public record BusinessCalendar(ZoneId sourceZone, ZoneId businessZone) {
  public Day dayOf(CommitTime time) {
    return Day.of(instantOf(time), businessZone);
  }

  /**
   * A wall time that happens twice is its first occurrence, and one that is skipped is the moment
   * of the jump. A later wall time is therefore never an earlier instant.
   */
  public Instant instantOf(CommitTime time) {
    ZoneOffsetTransition transition = sourceZone.getRules().getTransition(time.wallTime());
    if (transition != null && transition.isGap()) {
      return transition.getInstant();
    }
    return time.wallTime().atZone(sourceZone).toInstant();
  }

  public CommitTime commitTimeAt(Instant instant) {
    return new CommitTime(LocalDateTime.ofInstant(instant, sourceZone));
  }

  /**
   * Returns exactly the commit times whose business day is from {@code first} through {@code last}.
   */
  public CommitWindow window(Day first, Day last) {
    return new CommitWindow(startOf(first), startOf(last.next()));
  }

  private CommitTime startOf(Day day) {
    Instant midnight = day.date().atStartOfDay(businessZone).toInstant();
    ZoneOffsetTransition transition =
        sourceZone.getRules().previousTransition(midnight.plusNanos(1));
    CommitTime start = commitTimeAt(midnight);
    boolean midnightIsInTransition =
        transition != null
            && (transition.getInstant().equals(midnight) || instantOf(start).isBefore(midnight));
    return midnightIsInTransition
        ? new CommitTime(requireNonNull(transition).getDateTimeBefore())
        : start;
  }
}
