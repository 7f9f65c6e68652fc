package dev.rollforward.cli;

import dev.rollforward.standin.datahub.DataHubStandIn;
import dev.rollforward.standin.datahub.StandInTopic;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.Uuid;

/** The servers that a released home's settings name, holding the records of its folder topics. */
final class ReleaseSources implements AutoCloseable {
  private static final String KAFKA_TOPIC = "ogg.items";

  /** As the ledger holds it. */
  final long kafkaTopicId;

  final Inbox inbox = new Inbox();
  private final DataHubStandIn dataHub = DataHubStandIn.start();
  private final Broker broker;
  private final StandInTopic stock =
      dataHub.createTopic(
          "shop/stock",
          1,
          "record_id:STRING",
          "optype:STRING",
          "readtime:STRING",
          "sku_before:BIGINT",
          "sku_after:BIGINT",
          "num_after:BIGINT",
          "note_after:STRING");

  ReleaseSources(Path folder, Path kafkaLogs) throws Exception {
    this.broker = new Broker(kafkaLogs);
    try (Admin admin = broker.admin()) {
      Uuid id =
          admin
              .createTopics(List.of(new NewTopic(KAFKA_TOPIC, 1, (short) 1)))
              .topicId(KAFKA_TOPIC)
              .get();
      this.kafkaTopicId = id.getMostSignificantBits() ^ id.getLeastSignificantBits();
    }
    send(Files.readAllLines(folder.resolve("topics/items.jsonl")));
    Files.readAllLines(folder.resolve("topics/stock-0.csv")).forEach(tuple -> put(0, tuple));
    stock.split(0);
    Files.readAllLines(folder.resolve("topics/stock-1.csv")).forEach(tuple -> put(1, tuple));
  }

  Map<String, String> environment() {
    Map<String, String> all = new HashMap<>(DataHubStandIn.ENVIRONMENT);
    all.put("KAFKA", broker.servers);
    all.put("DATAHUB", dataHub.endpoint());
    all.put("MAIL_PORT", "" + inbox.port());
    return all;
  }

  /** An empty cell is NULL. */
  void put(int shard, String tuple) {
    stock.put(
        shard,
        Stream.of(tuple.split(",", -1))
            .map(cell -> cell.isEmpty() ? null : cell)
            .toArray(String[]::new));
  }

  void send(List<String> messages) throws Exception {
    try (KafkaProducer<String, String> producer = broker.producer(Map.of())) {
      for (String message : messages) {
        producer.send(new ProducerRecord<>(KAFKA_TOPIC, message)).get();
      }
    }
  }

  @Override
  public void close() {
    broker.close();
    dataHub.close();
    inbox.close();
  }
}
