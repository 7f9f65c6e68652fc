package dev.rollforward.ingest.kafka;

import static java.util.stream.Collectors.toMap;

import dev.rollforward.ingest.ProgressListener;
import java.time.Duration;
import java.util.Map;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/**
 * Copies positions to the consumer group, for tools that monitor lag. They are never read back, so
 * a failure is only noted.
 */
final class GroupOffsets {
  private static final Duration COMMIT_TIMEOUT = Duration.ofSeconds(15);

  private final KafkaConsumer<byte[], byte[]> consumer;
  private Map<TopicPartition, Long> lastSent = Map.of();

  GroupOffsets(KafkaConsumer<byte[], byte[]> consumer) {
    this.consumer = consumer;
  }

  void commit(Map<TopicPartition, Long> next, ProgressListener listener) {
    if (next.equals(lastSent)) {
      return;
    }
    lastSent = Map.copyOf(next);
    try {
      consumer.commitSync(
          next.entrySet().stream()
              .collect(
                  toMap(Map.Entry::getKey, offset -> new OffsetAndMetadata(offset.getValue()))),
          COMMIT_TIMEOUT);
    } catch (KafkaException e) {
      listener.note(
          "The positions are saved, but the group did not take them, so lag tools will be behind: %s. No other consumer may use this group."
              .formatted(e.getClass().getSimpleName()));
    }
  }
}
