package dev.rollforward.scheduler;

import dev.rollforward.model.Day;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.Date;
import java.util.List;
import java.util.Optional;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.quartz.CronExpression;

/**
 * Says when each day becomes due, and when it is late. Times are worked out on the wall clock, so a
 * cron time that daylight saving skips still comes, an hour later.
 */
@SuppressWarnings("JavaUtilDate") // Quartz takes no other type.
public final class CronSchedule {
  public static final String DEFAULT = "0 30 1 * * ?";

  private static final String USAGE =
      "Quartz's fields are second, minute, hour, day of month, month and day of week, as in \""
          + DEFAULT
          + "\"";
  private static final int LONGEST_GAP_DAYS = 400;

  /** After a start, the sources need some time to be read before a day can be called late. */
  private static final Duration WARM_UP = Duration.ofMinutes(10);

  private final CronExpression cron;
  private final ZoneId zone;
  private final Duration deadline;

  public CronSchedule(ScheduleSettings settings) {
    this.cron = parse(settings.cron());
    this.zone = settings.timezone();
    this.deadline = settings.deadline();
  }

  /**
   * Returns the expression, or throws an {@link IllegalArgumentException} that says what is wrong
   * with it.
   */
  public static String check(String expression) {
    if (parse(expression).getNextValidTimeAfter(new Date(0)) == null) {
      throw new IllegalArgumentException("'%s' never comes. %s".formatted(expression, USAGE));
    }
    return expression;
  }

  /** The newest day that should have been built by now. */
  public Optional<Day> overdueDay(Instant now) {
    return newestFired(now.minus(deadline));
  }

  /**
   * The day that a service works toward. Days that ended before its start are due at once, and
   * later ones at their cron time.
   */
  Day dueDay(Instant started, Instant now) {
    Day dueAtStart = Day.of(started, zone).previous();
    return newestFired(now).filter(dueAtStart::isBefore).orElse(dueAtStart);
  }

  /**
   * The deadline counts from the day's cron time, or from the service's start if that made the day
   * due earlier.
   */
  boolean isLate(Day day, Instant started, Instant now) {
    boolean endedAfterStart = !day.isBefore(Day.of(started, zone));
    Instant dueAt =
        firingFor(day)
            .filter(firing -> endedAfterStart || firing.isBefore(started))
            .orElse(started);
    Instant warmedUp = started.plus(Collections.min(List.of(WARM_UP, deadline)));
    return !now.isBefore(dueAt.plus(deadline)) && !now.isBefore(warmedUp);
  }

  boolean firesAfter(Instant now) {
    return nextAfter(LocalDateTime.ofInstant(now, zone)).isPresent();
  }

  /** The newest day whose cron time has come. */
  private Optional<Day> newestFired(Instant now) {
    return Stream.iterate(Day.of(now, zone).previous(), Day::previous)
        .limit(LONGEST_GAP_DAYS)
        .filter(day -> firingFor(day).filter(firing -> !firing.isAfter(now)).isPresent())
        .findFirst();
  }

  /** The first cron time after a day's end, if there is one. */
  private Optional<Instant> firingFor(Day day) {
    return nextAfter(day.next().date().atStartOfDay().minusSeconds(1));
  }

  private synchronized Optional<Instant> nextAfter(LocalDateTime wallTime) {
    return Optional.ofNullable(
            cron.getNextValidTimeAfter(Date.from(wallTime.toInstant(ZoneOffset.UTC))))
        .map(
            next ->
                LocalDateTime.ofInstant(next.toInstant(), ZoneOffset.UTC).atZone(zone).toInstant());
  }

  private static CronExpression parse(String expression) {
    try {
      CronExpression cron = new CronExpression(expression);
      cron.setTimeZone(TimeZone.getTimeZone(ZoneOffset.UTC));
      return cron;
    } catch (ParseException e) {
      throw new IllegalArgumentException(
          "'%s' is not a cron expression (%s). %s".formatted(expression, e.getMessage(), USAGE), e);
    }
  }
}
