package dev.rollforward.cli.settings;

import dev.rollforward.pipeline.RetentionSettings;
import org.jspecify.annotations.Nullable;

/** Reads a {@code retention} section. */
final class RetentionSection {

  private RetentionSection() {}

  static RetentionSettings read(Setting section) {
    section.withKeys("snapshots", "month-ends", "logs");
    return new RetentionSettings(
        days(section, "snapshots"),
        section
            .optional("month-ends")
            .filter(count -> !count.text().equals("all"))
            .map(count -> count.as(RetentionSection::count))
            .orElse(null),
        days(section, "logs"));
  }

  private static @Nullable Integer days(Setting section, String key) {
    return section
        .optional(key)
        .filter(days -> !days.text().equals("all"))
        .map(days -> days.as(RetentionSection::days))
        .orElse(null);
  }

  private static int days(String text) {
    if (!text.matches("[1-9]\\d{0,4} ?d")) {
      throw new IllegalArgumentException(
          "'" + text + "' is not a number of days above 0. Write it as 30d, or all");
    }
    return Math.toIntExact(Spellings.duration(text).toDays());
  }

  private static int count(String text) {
    if (!text.matches("\\d{1,4}")) {
      throw new IllegalArgumentException("'" + text + "' is not a count. Write it as 12, 0 or all");
    }
    return Integer.parseInt(text);
  }
}
