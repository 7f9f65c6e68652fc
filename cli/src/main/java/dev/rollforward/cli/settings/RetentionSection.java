package dev.rollforward.cli.settings;

import dev.rollforward.pipeline.RetentionSettings;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reads a {@code retention} section. */
final class RetentionSection {

  private RetentionSection() {}

  static RetentionSettings read(Setting section) {
    section.withKeys("snapshots", "month-ends", "logs");
    return new RetentionSettings(
        limit(section, "snapshots", RetentionSection::days),
        limit(section, "month-ends", RetentionSection::count),
        limit(section, "logs", RetentionSection::days));
  }

  /** Null if all are kept. */
  private static @Nullable Integer limit(
      Setting section, String key, Function<String, Integer> parser) {
    return section
        .optional(key)
        .filter(limit -> !limit.text().equals("all"))
        .map(limit -> limit.as(parser))
        .orElse(null);
  }

  private static int days(String text) {
    Spellings.matching(
        text, "[1-9]\\d{0,4} ?d", "is not a number of days above 0. Write it as 30d, or all");
    return Math.toIntExact(Spellings.duration(text).toDays());
  }

  private static int count(String text) {
    return Integer.parseInt(
        Spellings.matching(text, "\\d{1,4}", "is not a count. Write it as 12, 0 or all"));
  }
}
