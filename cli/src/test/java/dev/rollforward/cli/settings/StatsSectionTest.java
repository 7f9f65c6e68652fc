package dev.rollforward.cli.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollforward.reconcile.program.Program;
import dev.rollforward.reconcile.stats.StatsSettings;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatsSectionTest {
  private static final Path FOLDER = Path.of("conf").toAbsolutePath();

  private static StatsSettings read(String keys) {
    String yaml =
        """
        home: data
        timezone: Asia/Shanghai
        tables: {items: {key: [id], columns: {id: bigint}}}
        %s
        """
            .formatted(keys.isEmpty() ? "" : "stats: {" + keys + "}");
    return Settings.parse(FOLDER.resolve("rollforward.yaml"), yaml, Map.of()).stats();
  }

  @Test
  void theSectionIsOptional() {
    assertThat(read(""))
        .isEqualTo(
            new StatsSettings(
                null,
                null,
                ZoneId.of("Asia/Shanghai"),
                Duration.ofMinutes(1),
                Duration.ofDays(7),
                Set.of(),
                null));
  }

  @Test
  void everyKeyIsRead() {
    assertThat(
            read(
                "folder: in, command: [cat, 'a report'], timeout: 1s, timezone: America/New_York,"
                    + " lag: 5s, reach: 1d, ignore: [Mart.Big_Items], encoding: GBK"))
        .isEqualTo(
            new StatsSettings(
                FOLDER.resolve("in"),
                new Program(
                    "stats.command", List.of("cat", "a report"), FOLDER, Duration.ofSeconds(1)),
                ZoneId.of("America/New_York"),
                Duration.ofSeconds(5),
                Duration.ofDays(1),
                Set.of("mart.big_items"),
                Charset.forName("GBK")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "command: ggsci -p hunter2 | as a list",
        "command: [] | as a list",
        "timeout: 0s | 30s",
        "lag: 2d | The most is 1d",
        "encoding: klingon | GBK",
        "zone: UTC | timezone"
      })
  void wrongSettingsAreRefused(String stats, String remedy) {
    assertThatThrownBy(() -> read(stats))
        .hasMessageContainingAll("line 4", remedy)
        .hasMessageNotContaining("hunter2");
  }
}
