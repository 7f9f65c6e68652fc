package dev.rollforward.cli.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollforward.ingest.table.SourceTable;
import dev.rollforward.merge.MergeRules;
import dev.rollforward.merge.NullMeaning;
import dev.rollforward.model.Column;
import dev.rollforward.model.CommitTime;
import dev.rollforward.model.SettingsException;
import dev.rollforward.pipeline.TableSettings;
import dev.rollforward.warehouse.embedded.EngineLimits;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  private static final String VALID =
      """
      home: data
      timezone: Asia/Shanghai
      tables:
        orders:
          source-table: OGG_TEST.ORDERS
          key: [OID]
          columns:
            oid: bigint
            no: decimal(10,2)
      """;

  @TempDir private Path folder;

  @Test
  void pathsAreRelativeToTheFileAndDefaultsApply() throws IOException {
    Settings settings = read("\uFEFF" + VALID.replace("\n", "\r\n"), Map.of());
    MergeRules rules = settings.table("ORDERS").rules();

    assertThat(settings.home()).isEqualTo(folder.resolve("data"));
    assertThat(rules.table().columns()).map(Column::name).containsExactly("oid", "no");
    assertThat(rules.calendar().sourceZone()).hasToString("Asia/Shanghai");
    assertThat(rules.maxClockSkew()).hasHours(2);
    assertThat(rules.updates()).isEqualTo(NullMeaning.UNSTATED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          source-table:   | source-tabel:             | 5 | tables.orders.source-tabel | source-timezone
          Asia/Shanghai   | Asia/Shangai              | 2 | Asia/Shangai               | Asia/Shanghai
          oid: bigint     | oid: number               | 8 | columns.oid                | decimal(p,s)
          decimal(10,2)   | decimal(40,2)             | 9 | columns.no                 | 1 to 38
          no:             | oid:                      | 9 | columns.oid                | there twice
          no:             | OID:                      | 4 | tables.orders              | there twice
          no:             | no#:                      | 9 | no#                        | source:
          [OID]           | [id]                      | 6 | tables.orders.key          | oid, no
          [OID]           | []                        | 4 | tables.orders              | one or more
          key: [OID]      | updates: whole-row        | 4 | key is missing             | key: [oid]
          source-table: O | updates: O                | 5 | tables.orders.updates      | changed-columns, whole-row
          source-table: O | max-clock-skew: O         | 5 | max-clock-skew             | 2h
          source-table: O | position-resets: O        | 5 | position-resets            | 2016-12-06 10:30:00
          home: data      | home: ${NO_SUCH}          | 1 | NO_SUCH                    | not set
          home: data      | 'home:'                   | 1 | home                       | empty
          home: data      | home: [a]                 | 1 | home                       | single value
          orders:         | 'my orders:'              | 4 | my orders                  | letters, digits
          [OID]           | [OID                      | 7 | not YAML                   | close each bracket
          """)
  void aFaultNamesTheFileTheLineTheKeyAndWhatIsAccepted(
      String right, String wrong, int line, String key, String accepted) {
    assertThatThrownBy(() -> read(VALID.replace(right, wrong), Map.of()))
        .isInstanceOf(SettingsException.class)
        .hasMessageContainingAll("rollforward.yaml, line " + line + ":", key, accepted);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          oid: bigint     | oid: double                               | about 15 digits
          decimal(10,2)   | decimal(30,19)                            | 18 decimal places
          no:             | größe:                                    | ASCII or Chinese
          http://         | http://me:hunter2@                        | no login in it
          project: p      | timezone: UTC, project: p                 | Etc/GMT
          ', project: p'  | ''                                        | project is missing
          type: maxcompute, | ''                                      | needs type: maxcompute
          source-table: O | 'existing-log: {table: "a`b"} #'          | not a table's name
          source-table: O | 'existing-base: {table: a, columns: {x: y}} #' | not a column
          """)
  void whatMaxComputeCannotDoIsRefusedInTheSettings(String right, String wrong, String message) {
    String yaml =
        VALID + "warehouse: {type: maxcompute, endpoint: 'http://127.0.0.1:9/api', project: p}";

    assertThatThrownBy(() -> read(yaml.replace(right, wrong), Map.of()))
        .isInstanceOf(SettingsException.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void theEnvironmentIsReadAsTextAndNeverShown() throws IOException {
    Map<String, String> environment = Map.of("SECRET", "p$1: {x}");

    assertThat(read(VALID.replace("data", "${SECRET}/$${KEPT}"), environment).home())
        .isEqualTo(folder.resolve("p$1: {x}/${KEPT}"));
    assertThatThrownBy(() -> read(VALID.replace("Asia/Shanghai", "${SECRET}"), environment))
        .hasMessageContaining("${SECRET}")
        .hasMessageNotContaining("p$1");
  }

  @Test
  void everyExampleLoads() throws IOException {
    try (Stream<Path> examples = Files.list(Path.of("../conf"))) {
      assertThat(examples.filter(file -> file.toString().endsWith(".yaml")))
          .isNotEmpty()
          .allSatisfy(
              file ->
                  assertThat(Settings.read(file, Map.of("HOME", "/home/me")).tables())
                      .isNotEmpty());
    }
  }

  @Test
  void aTableInheritsTheFilesSettings() {
    Settings settings =
        Settings.read(Path.of("../conf/every-setting.yaml"), Map.of("HOME", "/home/me"));
    TableSettings lines = settings.table("order_lines");

    assertThat(settings.warehouse().engine()).isEqualTo(new EngineLimits(4_000_000_000L, 4));
    assertThat(lines.rules().calendar().sourceZone()).hasToString("UTC");
    assertThat(lines.rules().positionResets())
        .containsExactly(CommitTime.parse("2016-11-20 03:00:00"));
    assertThat(lines.source().find("line#")).isEqualTo(1);
    assertThat(lines.source().find("card_number")).isEqualTo(SourceTable.IGNORED);
  }

  private Settings read(String yaml, Map<String, String> environment) throws IOException {
    return Settings.read(Files.writeString(folder.resolve("rollforward.yaml"), yaml), environment);
  }
}
