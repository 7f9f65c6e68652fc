package dev.rollforward.pipeline;

import dev.rollforward.merge.check.RejectsCheck;
import dev.rollforward.model.BusinessCalendar;
import dev.rollforward.model.Check;
import dev.rollforward.model.CommitTime;
import dev.rollforward.model.Day;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One table's open rejects by day. One whose commit time could not be read may belong to any day up
 * to that on which it was rejected.
 */
public final class OpenRejects {
  private final BusinessCalendar calendar;
  private final Map<Day, Long> byOwnDay = new HashMap<>();
  private final NavigableMap<Day, Long> byLatestDay = new TreeMap<>();
  private long total;

  OpenRejects(BusinessCalendar calendar) {
    this.calendar = calendar;
  }

  void add(@Nullable CommitTime committed, Instant rejectedAt) {
    total++;
    if (committed == null) {
      byLatestDay.merge(Day.of(rejectedAt, calendar.businessZone()), 1L, Long::sum);
    } else {
      byOwnDay.merge(calendar.dayOf(committed), 1L, Long::sum);
    }
  }

  /** Of those whose commit time is known. */
  public Optional<Day> firstDay() {
    return byOwnDay.keySet().stream().min(Comparator.naturalOrder());
  }

  public long total() {
    return total;
  }

  /** Those that belong, or may belong, to the day. */
  public long count(Day day) {
    return byOwnDay.getOrDefault(day, 0L) + possible(day);
  }

  private long possible(Day day) {
    return byLatestDay.tailMap(day, true).values().stream().mapToLong(Long::longValue).sum();
  }

  public Check check(Day day) {
    return RejectsCheck.of(byOwnDay.getOrDefault(day, 0L), possible(day));
  }
}
