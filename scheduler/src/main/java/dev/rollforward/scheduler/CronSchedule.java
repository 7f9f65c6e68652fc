package dev.rollforward.scheduler;

import dev.rollforward.model.Day;
import java.text.ParseException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Date;
import java.util.Optional;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.quartz.CronExpression;

/**
 * When each day's cron time is. It is worked out on the wall clock, so a time that daylight saving
 * skips still comes.
 */
public final class CronSchedule {
  private static final int LONGEST_PAUSE_DAYS = 400;

  private final CronExpression cron;
  private final ZoneId zone;
  private final Duration deadline;

  public CronSchedule(Settings settings) {
    try {
      this.cron = new CronExpression(settings.schedule().cron());
    } catch (ParseException e) {
      throw new IllegalStateException("The settings have checked it", e);
    }
    cron.setTimeZone(TimeZone.getTimeZone(ZoneOffset.UTC));
    this.zone = settings.timezone();
    this.deadline = settings.schedule().deadline();
  }

  /** The first cron time after a day's end, if there is one. */
  @SuppressWarnings("JavaUtilDate") // Quartz takes nothing else.
  synchronized Optional<Instant> firingFor(Day day) {
    Instant wallEnd = day.next().date().atStartOfDay().toInstant(ZoneOffset.UTC);
    return Optional.ofNullable(cron.getNextValidTimeAfter(Date.from(wallEnd.minusSeconds(1))))
        .map(
            wall ->
                LocalDateTime.ofInstant(wall.toInstant(), ZoneOffset.UTC).atZone(zone).toInstant());
  }

  @SuppressWarnings("JavaUtilDate") // Quartz takes nothing else.
  synchronized boolean comesAfter(Instant now) {
    Instant wall = LocalDateTime.ofInstant(now, zone).toInstant(ZoneOffset.UTC);
    return cron.getNextValidTimeAfter(Date.from(wall)) != null;
  }

  /** The newest day whose cron time has come. */
  Optional<Day> dueThrough(Instant now) {
    return Stream.iterate(Day.of(now, zone).previous(), Day::previous)
        .limit(LONGEST_PAUSE_DAYS)
        .filter(day -> firingFor(day).filter(firing -> !firing.isAfter(now)).isPresent())
        .findFirst();
  }

  /** The newest day that should have been built by now. */
  public Optional<Day> overdueThrough(Instant now) {
    return dueThrough(now.minus(deadline));
  }
}
