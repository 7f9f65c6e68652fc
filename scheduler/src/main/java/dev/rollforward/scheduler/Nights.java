package dev.rollforward.scheduler;

import dev.rollforward.model.Day;
import dev.rollforward.model.SettingsException;
import dev.rollforward.pipeline.Pipeline;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/** Which day a running service works toward, and when one is late. */
final class Nights {
  /** After a start, the sources need a moment before a day can be called late. */
  private static final Duration WARM_UP = Duration.ofMinutes(10);

  private final CronSchedule timetable;
  private final Clock clock;
  private final Duration deadline;
  private final Instant started;
  private final Day dueAtStart;

  Nights(Pipeline pipeline) {
    this.timetable = new CronSchedule(pipeline.settings());
    this.clock = pipeline.clock();
    this.deadline = pipeline.settings().schedule().deadline();
    this.started = clock.instant();
    this.dueAtStart = pipeline.today().previous();
    if (!timetable.comesAfter(started)) {
      throw new SettingsException(
          "Cannot serve: schedule.cron \"%s\" has no time in the future.\nCorrect its year, or leave the year out."
              .formatted(pipeline.settings().schedule().cron()));
    }
  }

  /** Every day that had ended at the start is due at once, and a later one at its cron time. */
  Day due() {
    return timetable.dueThrough(clock.instant()).filter(dueAtStart::isBefore).orElse(dueAtStart);
  }

  boolean isLate(Day day) {
    Instant dueAt =
        timetable
            .firingFor(day)
            .filter(firing -> day.isAfter(dueAtStart) || firing.isBefore(started))
            .orElse(started);
    Instant warm = started.plus(Collections.min(List.of(WARM_UP, deadline)));
    return !clock.instant().isBefore(Collections.max(List.of(dueAt.plus(deadline), warm)));
  }
}
