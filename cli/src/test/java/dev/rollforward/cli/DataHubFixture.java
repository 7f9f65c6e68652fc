package dev.rollforward.cli;

import dev.rollforward.cli.settings.Settings;
import dev.rollforward.ingest.datahub.DataHubTopics;
import dev.rollforward.model.Diagnosis;
import dev.rollforward.pipeline.PipelineSettings;
import dev.rollforward.standin.datahub.DataHubStandIn;
import dev.rollforward.standin.datahub.StandInTopic;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Commands with a DataHub stand-in, and the credentials for it. */
abstract class DataHubFixture extends CommandFixture {
  /** The plugin's usual layout for the table of {@link #SETTINGS}. */
  static final String[] ORDER_FIELDS = {
    "record_id:STRING",
    "optype:STRING",
    "readtime:STRING",
    "OID_before:BIGINT",
    "OID_after:BIGINT",
    "num_before:BIGINT",
    "num_after:BIGINT",
    "note_before:STRING",
    "note_after:STRING"
  };

  final DataHubStandIn dataHub = DataHubStandIn.start();

  @BeforeEach
  void logIn() {
    environment = DataHubStandIn.ENVIRONMENT;
  }

  @AfterEach
  void stopStandIn() {
    dataHub.close();
  }

  /** An entry of sources or destinations for the table orders, with more keys, one a line. */
  String entry(String topic, String... more) {
    return "  - type: datahub\n    table: orders\n    endpoint: %s\n    project: shop\n    topic: %s\n%s"
        .formatted(dataHub.endpoint(), topic, String.join("\n", more).indent(4));
  }

  /** Puts an insert of 20161206 whose note is "n". */
  static void insert(StandInTopic topic, int shard, int id, int oid, String num) {
    topic.put(
        shard,
        "%05d".formatted(id),
        "I",
        "2016-12-06 10:00:00.000000",
        null,
        "" + oid,
        null,
        num,
        null,
        "n");
  }

  /** The snapshot of 20161206, built on an empty table. */
  List<String> snapshot() {
    ok("load orders --empty --replace --ds 20161205");
    run("merge --through 20161206");
    return rows("20161206");
  }

  List<Diagnosis> diagnose() {
    Settings settings = Settings.read(folder.resolve("rollforward.yaml"), environment);
    PipelineSettings pipeline = settings.pipeline();
    return Stream.concat(
            pipeline.sources().stream()
                .flatMap(source -> source.open(settings.credentials()).diagnose().stream()),
            new DataHubTopics(pipeline.sources(), pipeline.destinations(), settings.credentials())
                .diagnoseDestinations().stream())
        .toList();
  }
}
