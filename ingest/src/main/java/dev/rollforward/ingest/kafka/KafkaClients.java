package dev.rollforward.ingest.kafka;

import static java.util.stream.Collectors.toMap;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** The admin client and the consumer of one source. Every failure is a {@link KafkaException}. */
final class KafkaClients implements AutoCloseable {
  private final KafkaSettings settings;
  private final Admin admin;
  private final KafkaConsumer<byte[], byte[]> consumer;

  KafkaClients(KafkaSettings settings) {
    this.settings = settings;
    int timeout = Math.toIntExact(settings.timeout().toMillis());
    Map<String, Object> properties =
        new HashMap<>(
            Map.of(
                "client.id",
                "rollforward",
                "enable.metrics.push",
                false,
                "default.api.timeout.ms",
                timeout,
                "request.timeout.ms",
                Math.min(timeout, 30_000),
                "max.poll.records",
                10_000,
                "fetch.max.bytes",
                16 << 20));
    properties.putAll(settings.properties().get());
    properties.putAll(
        Map.of(
            "bootstrap.servers",
            String.join(",", settings.servers()),
            "group.id",
            settings.group(),
            "enable.auto.commit",
            false,
            "auto.offset.reset",
            "none",
            "isolation.level",
            "read_committed",
            "allow.auto.create.topics",
            false));
    this.admin = Admin.create(properties);
    try {
      this.consumer =
          new KafkaConsumer<>(properties, new ByteArrayDeserializer(), new ByteArrayDeserializer());
    } catch (KafkaException e) {
      admin.close(Duration.ZERO);
      throw e;
    }
  }

  KafkaConsumer<byte[], byte[]> consumer() {
    return consumer;
  }

  /** Describes the topics as they are now, so that new topics and partitions are seen. */
  List<TopicDescription> topics() {
    Pattern pattern = settings.pattern();
    List<String> names =
        pattern == null
            ? settings.topics()
            : await(admin.listTopics().names()).stream()
                .filter(pattern.asMatchPredicate())
                .toList();
    if (names.isEmpty()) {
      throw new KafkaException("no topic that this login may see matches the pattern");
    }
    List<TopicDescription> topics = new ArrayList<>();
    new TreeMap<>(admin.describeTopics(names).topicNameValues())
        .forEach(
            (name, description) -> {
              try {
                topics.add(await(description));
              } catch (UnknownTopicOrPartitionException e) {
                throw new KafkaException("there is no topic " + name + " (" + e.getMessage() + ")");
              }
            });
    return topics;
  }

  /**
   * Returns the end offsets including open transactions, which the consumer cannot read past yet.
   */
  Map<TopicPartition, Long> writtenEnds(Collection<TopicPartition> partitions) {
    return await(
            admin
                .listOffsets(
                    partitions.stream()
                        .collect(toMap(partition -> partition, unused -> OffsetSpec.latest())))
                .all())
        .entrySet()
        .stream()
        .collect(toMap(Map.Entry::getKey, end -> end.getValue().offset()));
  }

  List<String> compactedAmong(List<TopicDescription> topics) {
    return await(
            admin
                .describeConfigs(
                    topics.stream()
                        .map(topic -> new ConfigResource(ConfigResource.Type.TOPIC, topic.name()))
                        .toList())
                .all())
        .entrySet()
        .stream()
        .filter(
            topic ->
                topic.getValue().entries().stream()
                    .anyMatch(
                        entry ->
                            entry.name().equals("cleanup.policy")
                                && entry.value().contains("compact")))
        .map(topic -> topic.getKey().name())
        .sorted()
        .toList();
  }

  private static <T> T await(KafkaFuture<T> reply) {
    try {
      return reply.get();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof KafkaException error ? error : new KafkaException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new KafkaException("the command was interrupted", e);
    }
  }

  @Override
  public void close() {
    admin.close(Duration.ZERO);
    consumer.close(CloseOptions.timeout(Duration.ZERO));
  }
}
