package dev.rollforward.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollforward.cli.settings.Settings;
import dev.rollforward.model.Column;
import dev.rollforward.model.ColumnType;
import dev.rollforward.model.Table;
import dev.rollforward.standin.datahub.Call;
import dev.rollforward.standin.datahub.DataHubStandIn;
import dev.rollforward.standin.datahub.StandInTopic;
import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class InitIT extends DataHubFixture {
  private static final String INIT = "init --from configure.xml";

  private final String plugin =
      """
      <configue>
        <batchSize>1000</batchSize>>
        <defaultOracleConfigure><sid>100</sid><schema>ogg_test</schema></defaultOracleConfigure>
        <defaultDatahubConfigure>
          <endPoint>ENDPOINT</endPoint>
          <accessId>stand-in-id</accessId>
          <accessKey>stand-in-secret</accessKey>
          <project>shop</project>
          <ctypeColumn>optype</ctypeColumn>
          <ctimeColumn>readtime</ctimeColumn>
          <cidColumn>record_id</cidColumn>
          <constColumnMap>ds=%Y%m%d,tag=${HOME}: #no</constColumnMap>
          <constColumnMap></constColumnMap>
        </defaultDatahubConfigure>
        <mappings>
          <mapping>
            <oracleSchema></oracleSchema>
            <oracleTable>ORDERS</oracleTable>
            <datahubTopic>orders</datahubTopic>
            <columnMapping>
              <column src="OID" dest="oid_after" destOld="oid_before" isShardColumn="TRUE"/>
              <column src="LINE#" dest="line" isDefaultCharset="true"/>
              <column src="null" dest="price"/>
            </columnMapping>
          </mapping>
        </mappings>
      </configue>
      """
          .replace("ENDPOINT", dataHub.endpoint());

  private final StandInTopic topic =
      dataHub.createTopic(
          "shop/orders",
          1,
          "record_id:STRING",
          "optype:STRING",
          "readtime:STRING",
          "oid_before:BIGINT",
          "oid_after:BIGINT",
          "line:INTEGER",
          "price:DECIMAL",
          "ds:STRING",
          "tag:STRING");

  private Path settings;

  @BeforeEach
  void startWithOnlyThePluginsFile() throws IOException {
    settings = folder.resolve("rollforward.yaml");
    Files.delete(settings);
    write("configure.xml", plugin);
  }

  @ParameterizedTest
  @ValueSource(strings = {"defaultDatahub", "defalutDatahub"})
  void theSettingsReadThePluginsTopicAndHoldNoSecret(String spelling) throws IOException {
    write("configure.xml", plugin.replace("defaultDatahub", spelling));
    environment = Map.of();

    CommandResult result = ok(INIT + " --key ORDERS=oid,line#");

    assertThat(result.err())
        .contains(
            "batchSize",
            "/sid",
            "/accessKey",
            "constColumnMap (repeated)",
            "column/@isDefaultCharset")
        .doesNotContain("destOld\n");
    assertThat(result + Files.readString(settings))
        .doesNotContain(DataHubStandIn.ENVIRONMENT.values());
    assertThat(table().columns())
        .map(column -> column.name() + " " + column.type())
        .containsExactly("oid bigint", "line_ int", "null decimal(38,18)");
    assertThat(table().key()).map(Column::name).containsExactly("oid", "line_");

    logIn();
    topic.put(0, "1", "I", "2016-12-06 10:00:00", null, "1", "2", "0.5", "20161206", "x");
    assertThat(ok("ingest").out()).contains("Archived 1 record of orders");
  }

  @Test
  void asADestinationItWritesWhatThePluginWould() throws IOException {
    ok(INIT + " --key orders=oid --as destination");
    write("changes.jsonl", update(1, "06 10:00", "'OID':1,'LINE#':2,'NULL':'.50'"));

    ok("ingest changes.jsonl");

    assertThat(topic.records(0))
        .containsExactly(
            Arrays.asList(
                "%024d".formatted(1),
                "U",
                "2016-12-06 10:00:00.000000",
                null,
                "1",
                "2",
                "0.50",
                "20161206",
                "${HOME}: #no"));
  }

  @Test
  void keysAreAskedForOnlyOnATerminal() {
    assertThat(exits(2, INIT).err()).contains("--key orders=COLUMN", "oid, line_, null");
    assertThat(settings).doesNotExist();

    keyboard = new StringReader("id\nOID\n");
    assertThat(ok(INIT).err()).contains("primary key of orders", "'id' is not a column");
    assertThat(table().key()).map(Column::name).containsExactly("oid");
  }

  @Test
  void anUnreachableTopicLeavesStrings() {
    dataHub.faults().loseReplies(Call.GET_TOPIC, 100);

    assertThat(ok(INIT + " --key orders=oid").err())
        .contains("Check the endpoint", "Every column is a string");
    assertThat(table().columns()).map(Column::type).containsOnly(ColumnType.STRING);
  }

  @Test
  void aTopicThatMixesTwoTablesCannotBeASource() throws IOException {
    String mapping = plugin.substring(plugin.indexOf("<mapping>"), plugin.indexOf("</mappings>"));
    write("configure.xml", plugin.replace(mapping, mapping + mapping.replace("ORDERS", "RETURNS")));
    String init = INIT + " --key orders=oid --key returns=oid";

    assertThat(exits(1, init).err()).contains("ogg_test.ORDERS", "ogg_test.RETURNS", "shop/orders");
    assertThat(settings).doesNotExist();
    ok(init + " --as destination");
  }

  @Test
  void noFileIsOverwritten() throws IOException {
    write("rollforward.yaml", "mine");

    assertThat(exits(1, INIT + " --key orders=oid").err()).contains("it exists");
    assertThat(settings).hasContent("mine");
  }

  @Test
  void noExternalEntityIsResolved() throws IOException {
    write("private.txt", "private_word");
    write(
        "configure.xml",
        "<!DOCTYPE configue [<!ENTITY x SYSTEM '%s'>]>"
            .formatted(folder.resolve("private.txt").toUri()),
        plugin.replace("ogg_test", "&x;"));

    assertThat(exits(1, INIT + " --key orders=oid").err())
        .contains("DOCTYPE")
        .doesNotContain("private_word");
    assertThat(settings).doesNotExist();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          cidColumn       | other        | --as destination
          datahubTopic    | other        | no datahubTopic for ORDERS
          dest="price"    | dest="line"  | mapped twice
          stand-in-secret | &a-secret    | line 7
          """)
  void aFileThatCannotServeWritesNothing(String right, String wrong, String reason)
      throws IOException {
    write("configure.xml", plugin.replace(right, wrong));

    assertThat(exits(1, INIT + " --key orders=oid --verbose").err())
        .contains(reason)
        .doesNotContain("-secret");
    assertThat(settings).doesNotExist();
  }

  private Table table() {
    return Settings.read(settings, Map.of()).table("orders").table();
  }
}
