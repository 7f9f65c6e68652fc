package dev.rollforward.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KafkaIT extends ServiceFixture {
  private static final AtomicInteger TOPICS = new AtomicInteger();
  private static final Locale MACHINE = Locale.getDefault();
  private static Broker broker;
  private static Admin admin;

  private final String topic = "ogg" + TOPICS.incrementAndGet();

  @BeforeAll
  static void startBroker(@TempDir Path logs) throws Exception {
    // As the command does. The broker cannot read its own settings in Turkish.
    Locale.setDefault(Locale.ROOT);
    broker = new Broker(logs);
    admin = broker.admin();
  }

  @AfterAll
  static void stopBroker() {
    admin.close();
    broker.close();
    Locale.setDefault(MACHINE);
  }

  @BeforeEach
  void createTheTopic() throws Exception {
    create(topic);
    source("topics: [" + topic + "]");
    ok("load orders --empty --ds 20161208");
  }

  @Test
  void messagesOfManyOrNoChangesAreArchivedOnceAndTheGroupShowsIt() throws Exception {
    send(topic, 0, insert(1) + insert(2), null, "not json", insert(3));
    CommandResult ingest = exits(3, "ingest");
    assertThat(ingest.out()).contains("Archived 3 records");
    assertThat(ingest.err())
        .contains(
            "Skipped tombstones, which hold no change: 1",
            "Kafka topic " + topic + ", partition 0, offset 2");
    assertThat(
            admin
                .listConsumerGroupOffsets(topic)
                .partitionsToOffsetAndMetadata()
                .get()
                .get(new TopicPartition(topic, 0))
                .offset())
        .isEqualTo(4);
    assertThat(ok("ingest").out()).contains("no changes");
    ok("rejects dismiss");
    ok("merge");
    assertThat(rows("20161209")).containsExactly("1,,", "2,,", "3,,");
  }

  @Test
  void onlyCommittedMessagesCountAndAnOpenTransactionHoldsTheDay() throws Exception {
    try (KafkaProducer<String, String> producer =
        broker.producer(Map.of("transactional.id", topic))) {
      producer.initTransactions();
      producer.beginTransaction();
      producer.send(new ProducerRecord<>(topic, insert(1))).get();
      producer.abortTransaction();
      producer.beginTransaction();
      producer.send(new ProducerRecord<>(topic, insert(2))).get();
      assertThat(ok("ingest").out()).contains("no changes");
      assertThat(exits(3, "merge").err()).contains("transaction that is still open");
      producer.commitTransaction();
    }
    Processes.await("the commit's mark", () -> !ok("ingest").err().contains("still open"));
    ok("merge");
    assertThat(rows("20161209")).containsExactly("2,,");
  }

  @Test
  void theServiceFindsNewTopicsAndPartitionsAndOutlastsARestart() throws Exception {
    source("pattern: '" + topic + "(\\..*)?', timeout: 5s");
    send(topic, 0, insert(1));
    serve("09 12:00");

    broker.close();
    try {
      at("09 12:01");
      assertThat(log).anyMatch(line -> line.contains("ERROR") && line.contains("brokers are up"));
    } finally {
      broker.start();
    }
    admin.createPartitions(Map.of(topic, NewPartitions.increaseTo(2))).all().get();
    create(topic + ".more");
    send(topic, 1, insert(2));
    send(topic + ".more", 0, insert(3));
    at("09 13:00");
    at("10 01:30");
    assertThat(rows("20161209")).containsExactly("1,,", "2,,", "3,,");
    assertThat(status().path("counts").path("duplicates").asInt()).isZero();
  }

  @Test
  void expiredOffsetsAndATopicMadeAgainStopItUntilTheGapIsAccepted() throws Exception {
    send(topic, 0, insert(1));
    ok("ingest");
    send(topic, 0, insert(2), insert(3), insert(4));
    admin
        .deleteRecords(Map.of(new TopicPartition(topic, 0), RecordsToDelete.beforeOffset(3)))
        .all()
        .get();
    assertThat(exits(1, "ingest").err())
        .contains("partition 0: offsets 1 to 2 expired", "--accept-gap " + topic);
    assertThat(exits(3, "ingest --accept-gap " + topic).out()).contains("Archived 1 record ");
    assertThat(exits(3, "rejects retry").err()).contains("an accepted gap");

    admin.deleteTopics(List.of(topic)).all().get();
    Processes.await("the deletion", () -> !admin.listTopics().names().get().contains(topic));
    assertThat(exits(1, "ingest").err()).contains("there is no topic " + topic);
    create(topic);
    send(topic, 0, insert(5), insert(6), insert(7), insert(8), insert(9));
    assertThat(exits(1, "ingest").err()).contains("created again");
  }

  @Test
  void aLoginIsPassedThroughAndNeverShown() throws Exception {
    write(
        "rollforward.yaml",
        SETTINGS,
        "sources:",
        "  - type: kafka",
        "    servers: " + broker.loginServers,
        "    topics: " + topic,
        "    properties:",
        "      security.protocol: SASL_PLAINTEXT",
        "      sasl.mechanism: PLAIN",
        "      sasl.jaas.config: org.apache.kafka.common.security.plain.PlainLoginModule required"
            + " username=\"merge\" password=${SECRET};");
    send(topic, 0, insert(1));
    for (String wrong : List.of("\"hunter2\"", "hunter2 hunter2")) {
      environment = Map.of("SECRET", wrong);
      assertThat(exits(1, "ingest --verbose").err()).contains("login").doesNotContain("hunter2");
    }
    environment = Map.of("SECRET", '"' + Broker.PASSWORD + '"');
    assertThat(ok("check").out()).contains("Topics: " + topic);
    assertThat(ok("ingest").out()).contains("Archived 1 record ");
  }

  private void source(String more) throws IOException {
    configure(
        "sources: [{type: kafka, servers: '%s', group: %s, %s}]"
            .formatted(broker.servers, topic, more));
  }

  private static void create(String name) throws Exception {
    admin.createTopics(List.of(new NewTopic(name, 1, (short) 1))).all().get();
  }

  private static void send(String name, int partition, String... messages) throws Exception {
    try (KafkaProducer<String, String> producer =
        broker.producer(Map.of("compression.type", "lz4"))) {
      for (String message : messages) {
        producer.send(new ProducerRecord<>(name, partition, "key", message)).get();
      }
    }
  }

  private static String insert(int oid) {
    return update(oid, "09 10:00", "'OID':" + oid).replace("\"U\"", "\"I\"");
  }

  @Test
  void aTopicThatLeavesThePatternIsAGap() throws Exception {
    source("pattern: '" + topic + "(-old)?'");
    create(topic + "-old");
    ok("ingest");
    admin.deleteTopics(List.of(topic + "-old")).all().get();
    Processes.await(
        "the deletion", () -> !admin.listTopics().names().get().contains(topic + "-old"));
    assertThat(exits(1, "ingest").err())
        .contains(topic + "-old, partition 0: the topic is deleted");
    exits(3, "ingest --accept-gap " + topic);
    ok("ingest");
  }
}
