package dev.rollforward.ingest.datahub;

import dev.rollforward.ingest.changelog.IngestSession;
import dev.rollforward.ingest.changelog.RecordFormat;
import dev.rollforward.ingest.datahub.TopicClient.StoredTuple;
import dev.rollforward.ingest.source.PollContext;
import dev.rollforward.ingest.source.Positions.Position;
import dev.rollforward.ingest.source.ReadProgress;
import dev.rollforward.ingest.text.RawRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Stores what one topic holds. Rows are appended first and positions saved second. */
final class TopicPoll {
  private static final long RECORDS_PER_CHECKPOINT = 200_000;

  private final TopicSettings topic;
  private final TopicClient client;
  private final IngestSession session;
  private final PollContext context;
  private final Gaps gaps;
  private final Map<String, Position> positions = new HashMap<>();
  private final long earlierRejects;
  private long records;
  private long checkpointed;

  TopicPoll(TopicSettings topic, TopicClient client, PollContext context, Gaps gaps) {
    this.context = context;
    this.topic = topic;
    this.client = client;
    this.session = context.session();
    this.gaps = gaps;
    this.earlierRejects = session.tally().badRecords();
  }

  List<ReadProgress> run() {
    long created = client.describe().created();
    List<ShardReader> shards = plan(created);
    // The schema is read after the shards' ends, because with an older schema the SDK silently
    // drops appended fields.
    TopicSchema schema = client.describe();
    FieldCheck.requireNone(new FieldCheck(topic, schema).forReading());
    gaps.stopUnlessAccepted();
    List<ReadProgress> progress = new ArrayList<>();
    try {
      for (ShardReader shard : shards) {
        read(shard, schema, created);
        progress.add(ReadProgress.toItsEnd("shard " + shard.id(), session.takeLastCommit()));
      }
    } catch (TopicException e) {
      checkpoint();
      throw e;
    }
    checkpoint();
    return progress;
  }

  private List<ShardReader> plan(long created) {
    positions.putAll(context.positions().find(topic.table(), topic.name()));
    if (positions.values().stream().anyMatch(position -> position.topicCreated() != created)) {
      gaps.topicIsNew();
      positions.clear();
    }
    List<Shard> shards = Shard.parentsFirst(client.shards());
    Set<String> unlisted = new TreeSet<>(positions.keySet());
    shards.forEach(shard -> unlisted.addAll(shard.parents()));
    shards.forEach(shard -> unlisted.remove(shard.id()));
    Position start = new Position(created, 0, false);
    for (String shard : unlisted) {
      Position last = positions.getOrDefault(shard, start);
      if (!last.finished()) {
        String reason = "it has expired, with any records from sequence " + last.next() + " on";
        gaps.add(shard, last.next(), reason);
        positions.put(shard, new Position(created, last.next(), true));
      }
    }
    List<ShardReader> readers = new ArrayList<>();
    for (Shard shard : shards) {
      Position saved = positions.getOrDefault(shard.id(), start);
      if (!saved.finished()) {
        ShardReader reader = new ShardReader(client, shard, saved.next(), gaps);
        positions.put(shard.id(), reader.position(created));
        readers.add(reader);
      }
    }
    return readers;
  }

  private void read(ShardReader shard, TopicSchema schema, long created) {
    TupleReader reader = new TupleReader(topic);
    RecordFormat format = topic.recordFormat();
    String origin = topic.originOf(shard.id());
    List<StoredTuple> page;
    do {
      page = shard.nextPage(schema.fields().size());
      for (StoredTuple record : page) {
        Tuple tuple = Tuple.of(schema, record.values());
        RawRecord raw = new RawRecord(tuple.toJson(), record.sequence());
        session.take(origin, raw, format, topic.table(), () -> reader.read(tuple));
      }
      positions.put(shard.id(), shard.position(created));
      records += page.size();
      context.listener().progress("records of " + topic.name(), records, 0);
      long rejected = session.tally().badRecords() - earlierRejects;
      if (rejected >= IngestSession.MAX_REJECTS) {
        throw new TopicException(
            "%s records were rejected, so the settings are likely wrong.\nFix them, then run: rollforward rejects retry"
                .formatted(rejected));
      }
      if (records - checkpointed >= RECORDS_PER_CHECKPOINT) {
        checkpoint();
        context.fence().run();
      }
    } while (!page.isEmpty());
  }

  private void checkpoint() {
    gaps.rejectAccepted(session);
    session.flush();
    context.positions().save(topic.table(), topic.name(), positions);
    checkpointed = records;
  }
}
