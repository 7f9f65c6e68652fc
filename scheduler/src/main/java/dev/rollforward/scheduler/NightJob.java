package dev.rollforward.scheduler;

import dev.rollforward.model.Day;
import java.time.Duration;
import java.time.Instant;
import org.quartz.DisallowConcurrentExecution;

/**
 * Moves the due day on at its cron time, and starts the night's work. It also runs every minute,
 * because Quartz leaves out a cron time that daylight saving skips.
 */
@DisallowConcurrentExecution
final class NightJob extends ServiceJob {
  /** Quartz can fire a trigger a few milliseconds before its time. */
  private static final Duration QUARTZ_TOLERANCE = Duration.ofMillis(10);

  private final CronSchedule cron;
  private final Instant started;
  private final ServiceJob firstStep;

  NightJob(JobContext context, CronSchedule cron, Instant started, ServiceJob firstStep) {
    super(context, "night");
    this.cron = cron;
    this.started = started;
    this.firstStep = firstStep;
  }

  @Override
  Duration work(boolean cronFired) {
    Day due = cron.dueDay(started, context.now().plus(QUARTZ_TOLERANCE));
    boolean isNewNight = !due.equals(context.dueDay);
    context.dueDay = due;
    if (isNewNight || cronFired) {
      firstStep.fire(isNewNight);
    }
    return Duration.ofMinutes(1);
  }
}
