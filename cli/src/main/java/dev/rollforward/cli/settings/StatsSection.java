package dev.rollforward.cli.settings;

import static java.util.stream.Collectors.toSet;

import dev.rollforward.reconcile.stats.StatsSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Reads the {@code stats} section. */
final class StatsSection {
  private static final Duration DEFAULT_TIMEOUT = Duration.ofMinutes(2);
  private static final Duration DEFAULT_LAG = Duration.ofMinutes(1);
  private static final Duration DEFAULT_REACH = Duration.ofDays(7);

  private StatsSection() {}

  static StatsSettings read(Setting root, Path file, ZoneId businessZone) {
    Optional<Setting> found = root.optional("stats");
    if (found.isEmpty()) {
      return new StatsSettings(
          null, null, businessZone, DEFAULT_LAG, DEFAULT_REACH, Set.of(), null);
    }
    Setting section =
        found
            .get()
            .withKeys(
                "folder", "command", "timeout", "timezone", "lag", "reach", "ignore", "encoding");
    Path beside = file.toAbsolutePath().resolveSibling("");
    Duration timeout = parsed(section, "timeout", StatsSection::timeout).orElse(DEFAULT_TIMEOUT);
    return new StatsSettings(
        parsed(section, "folder", path -> beside.resolve(path).normalize()).orElse(null),
        section
            .optional("command")
            .map(
                list ->
                    list.asProgram("stats.command", timeout, "[ssh, gg-host, ./capture-stats.sh]"))
            .orElse(null),
        parsed(section, "timezone", Spellings::zone).orElse(businessZone),
        parsed(section, "lag", text -> atMost(text, Duration.ofDays(1))).orElse(DEFAULT_LAG),
        parsed(section, "reach", text -> atMost(text, Duration.ofDays(366))).orElse(DEFAULT_REACH),
        section.optional("ignore").stream()
            .flatMap(list -> list.items().stream())
            .map(name -> name.text().toLowerCase(Locale.ROOT))
            .collect(toSet()),
        parsed(section, "encoding", Spellings::encoding).orElse(null));
  }

  private static <T> Optional<T> parsed(Setting section, String key, Function<String, T> parser) {
    return section.optional(key).map(setting -> setting.as(parser));
  }

  private static Duration timeout(String text) {
    Duration timeout = atMost(text, Duration.ofDays(1));
    if (timeout.isZero()) {
      throw new IllegalArgumentException("no command ends in no time. Write it as 30s or 2m");
    }
    return timeout;
  }

  private static Duration atMost(String text, Duration limit) {
    Duration duration = Spellings.duration(text);
    if (duration.compareTo(limit) > 0) {
      throw new IllegalArgumentException(
          "'%s' is too long. The most is %sd".formatted(text, limit.toDays()));
    }
    return duration;
  }
}
