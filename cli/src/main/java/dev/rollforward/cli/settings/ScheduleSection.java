package dev.rollforward.cli.settings;

import dev.rollforward.scheduler.CronSchedule;
import dev.rollforward.scheduler.ScheduleSettings;
import java.time.Duration;
import java.time.ZoneId;

/** Reads the {@code schedule} section. */
final class ScheduleSection {
  private final Setting section;
  private final boolean isStated;

  ScheduleSection(Setting root) {
    this.section =
        root.section("schedule", "cron", "grace", "deadline", "poll", "tick", "parallel-tables");
    this.isStated = root.optional("schedule").isPresent();
  }

  Duration grace() {
    return section.optional("grace", Spellings::duration).orElse(Duration.ofMinutes(30));
  }

  /** MaxCompute has other defaults, because it limits uploads and merges on its own machines. */
  ScheduleSettings read(ZoneId timezone, boolean onMaxCompute) {
    return new ScheduleSettings(
        isStated,
        section.optional("cron", CronSchedule::check).orElse(CronSchedule.DEFAULT),
        timezone,
        section.optional("deadline", Spellings::duration).orElse(Duration.ofHours(3)),
        section
            .optional("poll", Spellings::period)
            .orElse(onMaxCompute ? Duration.ofMinutes(5) : Duration.ofSeconds(5)),
        section.optional("tick", Spellings::period).orElse(Duration.ofMinutes(5)),
        section.optional("parallel-tables", Spellings::positive).orElse(onMaxCompute ? 8 : 2));
  }
}
