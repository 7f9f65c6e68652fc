package dev.rollforward.ingest.source;

import java.util.Map;
import java.util.Set;

/** How far each table has read its topics. */
public interface Positions {
  /**
   * A place in one shard or partition.
   *
   * @param topicCreated identifies the topic, so that a new topic with the same name is noticed:
   *     DataHub's creation time, or Kafka's topic id
   * @param next the first sequence or offset that is not stored yet
   * @param finished whether the shard is closed and was read to its end
   */
  record Position(long topicCreated, long next, boolean finished) {}

  /** Returns the position of each shard. The map is empty for a topic that was never read. */
  Map<String, Position> find(String table, String topic);

  /** Replaces all of a topic's positions, durably and in one step. */
  void save(String table, String topic, Map<String, Position> positions);

  /** Returns the topics that have positions. */
  Set<String> topicsOf(String table);
}
