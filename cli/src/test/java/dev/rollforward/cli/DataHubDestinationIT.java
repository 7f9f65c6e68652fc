package dev.rollforward.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollforward.standin.datahub.Call;
import dev.rollforward.standin.datahub.StandInTopic;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DataHubDestinationIT extends DataHubFixture {
  private static final int OID_AFTER = 4;
  private static final int NUM_AFTER = 6;

  @Test
  void eachAttributeMeansWhatItMeansToThePlugin() throws IOException {
    StandInTopic topic =
        dataHub.createTopic(
            "shop/out",
            1,
            "op:STRING",
            "at:TIMESTAMP",
            "id:STRING",
            "rid:STRING",
            "ds:STRING",
            "tag:STRING",
            "k:BIGINT",
            "n:TIMESTAMP",
            "n_old:STRING",
            "t:TIMESTAMP",
            "spare:STRING");
    configure(
        "ctype-column: op",
        "ctime-column: at",
        "cid-column: id",
        "row-id-column: rid",
        "const-column-map: {tag: 007, ds: '%Y%m%d/%k %b %s %{tag}%%'}",
        "columns:",
        "  oid: {dest: k, is-key-column: true}",
        "  num: {dest: n, dest-old: n_old, is-date-format: false}",
        "  note: {dest: t, date-format: 'dd/MM/yyyy HH:mm:ss.SSS'}");
    write(
        "changes.jsonl",
        change(
            "U",
            1,
            "'tokens':{'TKN-ROWID':'AAAx'},'before':{'NUM':4},'after':{'OID':1,'NUM':5,'NOTE':'06/12/2016"
                + " 00:00:01.000141'}"),
        change("D", 2, "'before':{'OID':1}"));

    ok("ingest changes.jsonl");

    String at = "1480986000000000";
    String ds = "20161206/9 Dec 1480986000 007%";
    assertThat(topic.records(0))
        .containsExactly(
            Arrays.asList(
                "U",
                at,
                "%024d".formatted(1),
                "AAAx",
                ds,
                "007",
                "1",
                "5",
                "4",
                "1480953601000141",
                null),
            Arrays.asList(
                "D", at, "%024d".formatted(2), null, ds, "007", "1", null, null, null, null));
  }

  @Test
  void eachKeyKeepsItsOrderThroughThrottlingASplitAndAnAppendedField() throws IOException {
    StandInTopic topic = dataHub.createTopic("shop/out", 2, ORDER_FIELDS);
    configure();
    writeUpdates(0, 60);
    ok("ingest changes.jsonl");
    writeUpdates(60, 120);
    dataHub
        .faults()
        .throttle(Call.WRITE, 2)
        .before(Call.WRITE, () -> topic.split(0))
        .before(Call.WRITE, () -> topic.appendField("more:STRING"));

    ok("ingest changes.jsonl");

    assertThat(List.of(0, 1, 2, 3))
        .allSatisfy(shard -> assertThat(topic.records(shard)).isNotEmpty());
    // A consumer reads a shard before its children, and knows no order among the others.
    Map<String, List<String>> byKey = numsByKey(topic, 0, 2, 3);
    Map<String, List<String>> unsplit = numsByKey(topic, 1);
    assertThat(byKey.keySet()).doesNotContainAnyElementsOf(unsplit.keySet());
    byKey.putAll(unsplit);
    assertThat(byKey)
        .hasSize(20)
        .allSatisfy((key, nums) -> assertThat(nums).containsExactly("0", "1", "2", "3", "4", "5"));
  }

  @Test
  void aTopicWithoutKeyRangesIsShardedAsThePluginDoes() throws IOException {
    StandInTopic topic = dataHub.createTopic("shop/out", 3, ORDER_FIELDS);
    topic.dropKeyRanges();
    configure(
        "columns:", "  oid: {dest: oid_after}", "  num: {dest: num_after, is-shard-column: true}");
    write(
        "changes.jsonl",
        update(1, "06 10:00", "'oid':1,'num':2.0"),
        update(2, "06 10:00", "'oid':1"));

    assertThat(exits(3, "ingest changes.jsonl").err())
        .contains("does not carry the shard column num");
    assertThat(topic.records("2".hashCode() % 3)).hasSize(1);
  }

  @Test
  void aLostReplyRepeatsTuplesUnderTheirIdsAndNoRowDoubles() throws IOException {
    StandInTopic topic = dataHub.createTopic("shop/out", 1, ORDER_FIELDS);
    configure();
    write(
        "changes.jsonl",
        change("I", 1, "'after':{'oid':1,'num':1}"),
        change("D", 2, "'before':{'oid':1}"),
        change("I", 3, "'after':{'oid':2,'num':2,'note':'null'}"));
    dataHub.faults().loseReplies(Call.WRITE, 1);

    ok("ingest changes.jsonl");
    assertThat(topic.records(0)).hasSize(6);

    write(
        "rollforward.yaml",
        SETTINGS.replace("home: data", "home: consumer"),
        "sources:",
        entry("out"));
    ok("ingest");
    assertThat(snapshot()).containsExactly("2,2,null");
  }

  @Test
  void largeChangesAreSentInRequestsThatFit() throws IOException {
    StandInTopic topic = dataHub.createTopic("shop/out", 1, ORDER_FIELDS);
    configure();
    String note = "'oid':1,'note':'" + "订".repeat(500_000);
    write(
        "changes.jsonl",
        update(1, "06 10:00", note + "'"),
        update(2, "06 10:00", note + "'"),
        update(3, "06 10:00", note + "订".repeat(200_000) + "'"),
        update(4, "06 10:00", note + "'"));

    assertThat(exits(3, "ingest changes.jsonl").err()).contains("line 3", "longer than 2 MB");
    assertThat(topic.records(0).size()).isEqualTo(3);
  }

  @Test
  void aValueThatTheTopicCannotHoldIsArchivedAndCanBeRetried() throws IOException {
    StandInTopic narrow = dataHub.createTopic("shop/out", 1, "n:TINYINT");
    configure("columns: {num: {dest: n}}");
    write(
        "changes.jsonl",
        change("I", 1, "'after':{'oid':1,'num':300}"),
        change("I", 2, "'after':{'oid':2,'num':3}"));

    assertThat(exits(3, "ingest changes.jsonl").err())
        .contains("it is in the log", "'300' is outside -128 to 127");
    assertThat(narrow.records(0)).containsExactly(List.of("3"));
    assertThat(snapshot()).containsExactly("1,300,", "2,3,");

    StandInTopic wide = dataHub.createTopic("shop/out", 1, "n:BIGINT");
    ok("rejects retry");
    assertThat(wide.records(0)).containsExactly(List.of("300"));
  }

  @Test
  void aSourcesPositionWaitsForTheDestination() throws IOException {
    StandInTopic out = dataHub.createTopic("shop/out", 1, ORDER_FIELDS);
    insert(dataHub.createTopic("shop/orders", 1, ORDER_FIELDS), 0, 1, 1, "1");
    write("rollforward.yaml", SETTINGS, "sources:", entry("orders"), "destinations:", entry("out"));
    dataHub.faults().denyPermission(Call.WRITE, 1);

    assertThat(exits(1, "ingest").err())
        .contains("Cannot write to the topic shop/out: NoPermission");
    ok("ingest");
    assertThat(out.records(0)).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          const-column-map: {ds: a%q}                     | %q is neither
          columns: {nun: {dest: n}}                       | oid, num, note
          columns: {num: {dest: n, dest-old: N}}          | mapped twice
          columns: {num: {dest: n, is-key-column: yes}}   | false, true
          columns: {num: {dest: n, date-format: qq}}      | Illegal pattern
          ignore-fields: [ds]                             | unknown key
          """)
  void aWrongMappingIsRefused(String setting, String reason) throws IOException {
    configure(setting);

    assertThat(exits(2, "status").err()).contains("destinations", reason);
  }

  @Test
  void aTopicCannotFeedItself() throws IOException {
    write("rollforward.yaml", SETTINGS, "sources:", entry("out"), "destinations:", entry("OUT"));

    assertThat(exits(2, "ingest").err()).contains("shop/out is a source too");
  }

  private void configure(String... keys) throws IOException {
    write("rollforward.yaml", SETTINGS, "destinations:", entry("out", keys));
  }

  /** Each of 20 keys counts up from 0. */
  private void writeUpdates(int first, int end) throws IOException {
    write(
        "changes.jsonl",
        IntStream.range(first, end)
            .mapToObj(id -> update(id, "06 10:00", "'oid':%s,'num':%s".formatted(id % 20, id / 20)))
            .toArray(String[]::new));
  }

  private static Map<String, List<String>> numsByKey(StandInTopic topic, int... shards) {
    Map<String, List<String>> nums = new HashMap<>();
    for (int shard : shards) {
      for (List<String> tuple : topic.records(shard)) {
        nums.computeIfAbsent(tuple.get(OID_AFTER), unused -> new ArrayList<>())
            .add(tuple.get(NUM_AFTER));
      }
    }
    return nums;
  }

  private static String change(String operation, int position, String members) {
    return "{'table':'OGG_TEST.ORDERS','op_type':'%s','op_ts':'2016-12-06 09:00:00','pos':'%s',%s}"
        .formatted(operation, position, members)
        .replace('\'', '"');
  }
}
