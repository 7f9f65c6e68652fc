package dev.rollforward.cli.settings;

import dev.rollforward.scheduler.ScheduleSettings;
import java.text.ParseException;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Function;
import org.quartz.CronExpression;

/** Reads the {@code schedule} section. */
final class ScheduleSection {
  private static final String USUAL_CRON = "0 30 1 * * ?";

  private ScheduleSection() {}

  /** MaxCompute limits uploads, and works on many tables at no cost to this machine. */
  static ScheduleSettings read(Setting root, boolean onMaxCompute) {
    Optional<Setting> section =
        root.optional("schedule")
            .map(
                found ->
                    found.withKeys("cron", "grace", "deadline", "poll", "tick", "parallel-tables"));
    return new ScheduleSettings(
        section.isPresent(),
        value(section, "cron", ScheduleSection::cron).orElse(USUAL_CRON),
        value(section, "grace", Spellings::duration).orElse(Duration.ofMinutes(30)),
        value(section, "deadline", Spellings::duration).orElse(Duration.ofHours(3)),
        value(section, "poll", Spellings::period)
            .orElse(onMaxCompute ? Duration.ofMinutes(5) : Duration.ofSeconds(5)),
        value(section, "tick", Spellings::period).orElse(Duration.ofMinutes(5)),
        value(section, "parallel-tables", Spellings::positive).orElse(onMaxCompute ? 8 : 2));
  }

  private static <T> Optional<T> value(
      Optional<Setting> section, String key, Function<String, T> parser) {
    return section.flatMap(found -> found.optional(key)).map(setting -> setting.as(parser));
  }

  @SuppressWarnings("JavaUtilDate") // Quartz takes nothing else.
  private static String cron(String text) {
    String usage =
        "Quartz's fields are second, minute, hour, day of month, month and day of week, as in \""
            + USUAL_CRON
            + "\"";
    try {
      if (new CronExpression(text).getNextValidTimeAfter(new java.util.Date(0)) == null) {
        throw new IllegalArgumentException("'%s' never comes. %s".formatted(text, usage));
      }
      return text;
    } catch (ParseException e) {
      throw new IllegalArgumentException(
          "'%s' is not a cron expression (%s). %s".formatted(text, e.getMessage(), usage), e);
    }
  }
}
