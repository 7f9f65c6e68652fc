package dev.rollforward.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollforward.standin.datahub.DataHubStandIn;
import dev.rollforward.standin.datahub.StandInTopic;
import dev.rollforward.standin.maxcompute.Fault;
import java.io.IOException;
import org.junit.jupiter.api.Test;

/** From a topic to a snapshot, through both real SDKs in one JVM. */
class DataHubToMaxComputeIT extends MaxComputeFixture {
  @Test
  void aTopicBecomesASnapshotDespiteACrashAroundTheCommit() throws IOException {
    try (DataHubStandIn dataHub = DataHubStandIn.start()) {
      StandInTopic topic = dataHub.createTopic("shop/orders", 2, DataHubFixture.ORDER_FIELDS);
      topic.put(1, "00002", "U", "2016-12-06 10:00:02", "1", "9", null, "5", null, null);
      topic.put(0, "00001", "I", "2016-12-06 10:00:01", null, "3", null, "3", null, "订单");
      topic.put(0, "00003", "D", "2016-12-06 10:00:03", "2", null, null, null, null, null);
      String tables =
          SETTINGS
              + "    updates: changed-columns\nsources: [{type: datahub, table: orders, endpoint: '%s', project: shop, topic: orders}]"
                  .formatted(dataHub.endpoint());
      settings(tables, "retry-for: 0s");
      ok("load orders base.csv --ds 20161205");
      assertThat(ok("check").out()).contains("shop/orders");

      SERVICE.inject(Fault.LOSE_COMMIT_REPLY, "orders_log", 1);
      exits(1, "ingest");
      settings(tables);
      assertThat(ok("ingest").out()).contains("Archived 3 records");
      assertThat(ok("ingest").out()).contains("Archived no changes");

      assertThat(ok("merge --through 20161206").out())
          .containsPattern("20161206 +1 +1 +1 +3 +2  pass");
      assertThat(rows("20161206")).containsExactlyInAnyOrder("9,5,first", "3,3,订单");
    }
  }
}
