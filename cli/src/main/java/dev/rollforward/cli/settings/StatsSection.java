package dev.rollforward.cli.settings;

import static java.util.stream.Collectors.toSet;

import dev.rollforward.reconcile.stats.StatsSettings;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Locale;

/** Reads the {@code stats} section. */
final class StatsSection {
  private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(2);
  private static final Duration DEFAULT_LAG = Duration.ofMinutes(1);
  private static final Duration DEFAULT_REACH = Duration.ofDays(7);

  private StatsSection() {}

  static StatsSettings read(Setting root, ZoneId businessZone) {
    Setting section =
        root.section(
            "stats",
            "folder",
            "command",
            "timeout",
            "timezone",
            "lag",
            "reach",
            "ignore",
            "encoding");
    Duration timeout = section.optional("timeout", StatsSection::timeout).orElse(DEFAULT_TIMEOUT);
    return new StatsSettings(
        section.optional("folder").map(folder -> folder.asPath().normalize()).orElse(null),
        section
            .optional("command")
            .map(
                list ->
                    list.asProgram("stats.command", timeout, "[ssh, gg-host, ./capture-stats.sh]"))
            .orElse(null),
        section.optional("timezone", Spellings::zone).orElse(businessZone),
        section.optional("lag", text -> Spellings.atMost(text, 1)).orElse(DEFAULT_LAG),
        section.optional("reach", text -> Spellings.atMost(text, 366)).orElse(DEFAULT_REACH),
        section.items("ignore").stream()
            .map(name -> name.text().toLowerCase(Locale.ROOT))
            .collect(toSet()),
        section.optional("encoding", Spellings::encoding).orElse(null));
  }

  private static Duration timeout(String text) {
    Duration timeout = Spellings.atMost(text, 1);
    if (timeout.isZero()) {
      throw new IllegalArgumentException("a timeout cannot be 0. Write it as 30s or 2m");
    }
    return timeout;
  }
}
