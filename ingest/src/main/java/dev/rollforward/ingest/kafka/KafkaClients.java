package dev.rollforward.ingest.kafka;

import static java.util.stream.Collectors.toMap;

import dev.rollforward.ingest.ProgressListener;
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
import org.apache.kafka.clients.admin.Config;
import org.apache.kafka.clients.admin.ConfigEntry;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.config.ConfigResource;
import org.apache.kafka.common.errors.UnknownTopicOrPartitionException;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;

/** The admin client and the consumer of one source. Every failure is a {@link KafkaException}. */
final class KafkaClients implements AutoCloseable {
  private static final Duration COMMIT_TIMEOUT = Duration.ofSeconds(15);

  private final KafkaSettings settings;
  private final Admin admin;
  private final KafkaConsumer<byte[], byte[]> consumer;
  private Map<TopicPartition, Long> lastCommitted = Map.of();

  KafkaClients(KafkaSettings settings) {
    this.settings = settings;
    int timeout = Math.toIntExact(settings.timeout().toMillis());
    Map<String, Object> properties = new HashMap<>();
    properties.put("client.id", "rollforward");
    properties.put("enable.metrics.push", false);
    properties.put("default.api.timeout.ms", timeout);
    properties.put("request.timeout.ms", Math.min(timeout, 30_000));
    properties.put("max.poll.records", 10_000);
    properties.put("fetch.max.bytes", 16 << 20);
    properties.putAll(settings.properties().get());
    properties.put("bootstrap.servers", String.join(",", settings.servers()));
    properties.put("group.id", settings.group());
    properties.put("enable.auto.commit", false);
    properties.put("auto.offset.reset", "none");
    properties.put("isolation.level", "read_committed");
    properties.put("allow.auto.create.topics", false);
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
    Map<String, KafkaFuture<TopicDescription>> replies =
        new TreeMap<>(admin.describeTopics(names).topicNameValues());
    for (Map.Entry<String, KafkaFuture<TopicDescription>> reply : replies.entrySet()) {
      try {
        topics.add(await(reply.getValue()));
      } catch (UnknownTopicOrPartitionException e) {
        throw new KafkaException(
            "there is no topic " + reply.getKey() + " (" + e.getMessage() + ")");
      }
    }
    return topics;
  }

  /**
   * Returns the end offsets including open transactions, which the consumer cannot read past yet.
   */
  Map<TopicPartition, Long> writtenEnds(Collection<TopicPartition> partitions) {
    Map<TopicPartition, OffsetSpec> latest =
        partitions.stream().collect(toMap(partition -> partition, unused -> OffsetSpec.latest()));
    return await(admin.listOffsets(latest).all()).entrySet().stream()
        .collect(toMap(Map.Entry::getKey, end -> end.getValue().offset()));
  }

  List<String> compactedAmong(List<TopicDescription> topics) {
    List<ConfigResource> resources =
        topics.stream()
            .map(topic -> new ConfigResource(ConfigResource.Type.TOPIC, topic.name()))
            .toList();
    return await(admin.describeConfigs(resources).all()).entrySet().stream()
        .filter(topic -> isCompacted(topic.getValue()))
        .map(topic -> topic.getKey().name())
        .sorted()
        .toList();
  }

  private static boolean isCompacted(Config topic) {
    ConfigEntry policy = topic.get("cleanup.policy");
    return policy != null && policy.value().contains("compact");
  }

  /**
   * Copies positions to the consumer group, for tools that monitor lag. They are never read back,
   * so a failure is only noted.
   */
  void commitToGroup(Map<TopicPartition, Long> next, ProgressListener listener) {
    if (next.equals(lastCommitted)) {
      return;
    }
    lastCommitted = Map.copyOf(next);
    Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
    next.forEach((partition, offset) -> offsets.put(partition, new OffsetAndMetadata(offset)));
    try {
      consumer.commitSync(offsets, COMMIT_TIMEOUT);
    } catch (KafkaException e) {
      listener.note(
          "The positions are saved, but the group did not take them, so lag tools will be behind: %s. No other consumer may use this group."
              .formatted(e.getClass().getSimpleName()));
    }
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
