package dev.rollforward.ingest.datahub;

import dev.rollforward.ingest.BadRecordException;
import dev.rollforward.ingest.changelog.Destination;
import dev.rollforward.ingest.changes.Change;
import dev.rollforward.ingest.datahub.TupleWriter.Outgoing;
import dev.rollforward.model.CommitTime;
import dev.rollforward.model.RollforwardException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Writes one table's changes to a topic, one request at a time, so that each key keeps its order.
 */
final class TopicDestination implements Destination {
  /** This is more than protobuf adds to a record or to a field. */
  static final int FRAMING_BYTES = 16;

  // DataHub allows 4 MB. The margin leaves room for fields that are appended to the topic
  // meanwhile.
  private static final long MAX_REQUEST_BYTES = 3_900_000;
  private static final int MAX_REQUEST_RECORDS = 10_000;

  private final TopicSettings topic;
  private final TopicClient client;
  private final TupleWriter writer;
  private List<Outgoing> pending = new ArrayList<>();
  private long pendingBytes;
  private int width;

  /** Fails if the topic does not fit its mapping. */
  TopicDestination(TopicSettings topic, TopicClient client) {
    this.topic = topic;
    this.client = client;
    try {
      TopicSchema schema = client.describe();
      FieldCheck.requireNone(new FieldCheck(topic, schema).forWriting());
      this.writer = new TupleWriter(topic, schema);
      this.width = schema.fields().size();
    } catch (TopicException e) {
      throw failure(topic, e, "Nothing was stored.");
    }
  }

  @Override
  public String table() {
    return topic.table();
  }

  @Override
  public Runnable prepare(Change change, CommitTime committed) throws BadRecordException {
    try {
      Outgoing tuple = writer.write(change, committed);
      if (tuple.bytes() > MAX_REQUEST_BYTES) {
        throw new BadRecordException("it is too large for a request of 4 MB");
      }
      return () -> add(tuple);
    } catch (BadRecordException e) {
      throw new BadRecordException(
          "it is in the log, but cannot go to the topic %s: %s"
              .formatted(topic.name(), e.getMessage()),
          e);
    }
  }

  /**
   * Flushes early enough that the pending tuples fit one request, even if they all go to one shard.
   */
  private void add(Outgoing tuple) {
    if (pendingBytes + tuple.bytes() > MAX_REQUEST_BYTES || pending.size() == MAX_REQUEST_RECORDS) {
      flush();
    }
    pending.add(tuple);
    pendingBytes += tuple.bytes();
  }

  @Override
  public void flush() {
    try {
      if (!pending.isEmpty() && !client.retries().until(allSent -> allSent, this::sendPending)) {
        throw new TopicException(
            "shards that it lists as active refuse records.\n"
                + "Look at the topic in DataHub's console.");
      }
      pendingBytes = 0;
    } catch (TopicException e) {
      throw failure(
          topic,
          e,
          "Some changes may be in the log or the topic. Run the command again: repeats keep their"
              + " ids.");
    }
  }

  /**
   * Returns whether every pending tuple was sent. Tuples that were refused because of a split, a
   * merge or a new field stay pending, in each key's order.
   */
  private boolean sendPending() {
    ShardRouter router = new ShardRouter(client.shards());
    Map<String, List<Outgoing>> byShard = new TreeMap<>();
    for (Outgoing tuple : pending) {
      String shard = router.shardOf(tuple.partitionKey());
      byShard.computeIfAbsent(shard, unused -> new ArrayList<>()).add(tuple);
    }
    List<Outgoing> unsent = new ArrayList<>();
    byShard.forEach(
        (shard, batch) -> {
          try {
            client.write(shard, batch.stream().map(Outgoing::values).toList(), width);
          } catch (TopicException e) {
            if (!e.is("InvalidShardOperation", "NoSuchShard")
                && !(e.is("MalformedRecord") && hasNewFields())) {
              throw e;
            }
            unsent.addAll(batch);
          }
        });
    pending = unsent;
    return unsent.isEmpty();
  }

  private boolean hasNewFields() {
    int known = width;
    width = Math.max(known, client.describe().fields().size());
    return width > known;
  }

  /**
   * The result is not a {@link TopicException}, because a poll would take that for a failure of its
   * source.
   */
  private static RollforwardException failure(
      TopicSettings topic, TopicException error, String state) {
    return new RollforwardException(
        "Cannot write to the topic %s: %s\n%s".formatted(topic.name(), error.getMessage(), state),
        error);
  }
}
