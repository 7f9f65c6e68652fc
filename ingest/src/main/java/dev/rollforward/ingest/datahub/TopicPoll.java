package dev.rollforward.ingest.datahub;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollforward.ingest.changes.IngestSession;
import dev.rollforward.ingest.changes.RecordFormat;
import dev.rollforward.ingest.source.PollContext;
import dev.rollforward.ingest.source.Positions;
import dev.rollforward.ingest.source.ReadProgress;
import dev.rollforward.ingest.text.RawRecord;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Archives what one topic holds. Rows are appended first and positions saved second. */
final class TopicPoll {
  private static final long RECORDS_PER_CHECKPOINT = 200_000;

  private final TopicSettings topic;
  private final TopicClient client;
  private final IngestSession intake;
  private final PollContext drain;
  private final Gaps gaps;
  private final Map<String, Positions.Position> positions = new HashMap<>();
  private final long earlierRejects;
  private long records;
  private long checkpointed;

  TopicPoll(TopicSettings topic, TopicClient client, PollContext drain, Gaps gaps) {
    this.drain = drain;
    this.topic = topic;
    this.client = client;
    this.intake = drain.intake();
    this.gaps = gaps;
    this.earlierRejects = intake.tally().rejected();
  }

  List<ReadProgress> run() {
    long created = client.describe().created();
    List<ShardReader> shards = plan(created);
    // Only now that the ends are fixed: with an older schema, the SDK drops appended fields unseen.
    TopicSchema schema = client.describe();
    FieldCheck.requireNone(new FieldCheck(topic, schema).forReading());
    gaps.stopUnlessAccepted();
    List<ReadProgress> reaches = new ArrayList<>();
    try {
      for (ShardReader shard : shards) {
        read(shard, schema, created);
        reaches.add(ReadProgress.toItsEnd("shard " + shard.id(), intake.takeLastCommit()));
      }
    } catch (TopicException e) {
      checkpoint();
      throw e;
    }
    checkpoint();
    return reaches;
  }

  private List<ShardReader> plan(long created) {
    positions.putAll(drain.positions().find(topic.table(), topic.name()));
    if (positions.values().stream().anyMatch(position -> position.topicCreated() != created)) {
      gaps.topicIsNew();
      positions.clear();
    }
    List<Shard> shards = Shard.parentsFirst(client.shards());
    Set<String> unlisted = new TreeSet<>(positions.keySet());
    shards.forEach(shard -> unlisted.addAll(shard.parents()));
    shards.forEach(shard -> unlisted.remove(shard.id()));
    Positions.Position start = new Positions.Position(created, 0, false);
    for (String shard : unlisted) {
      Positions.Position last = positions.getOrDefault(shard, start);
      if (!last.finished()) {
        gaps.shardIsGone(shard, last.next());
        positions.put(shard, new Positions.Position(created, last.next(), true));
      }
    }
    List<ShardReader> readers = new ArrayList<>();
    for (Shard shard : shards) {
      Positions.Position saved = positions.getOrDefault(shard.id(), start);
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
    RecordFormat format = new RecordFormat(UTF_8, null, topic.name());
    String origin = "topic " + topic.name() + ", shard " + shard.id();
    List<TopicClient.Stored> page;
    do {
      page = shard.nextPage(schema.fields().size());
      for (TopicClient.Stored record : page) {
        Tuple tuple = Tuple.of(schema, record.values());
        intake.take(
            origin,
            new RawRecord(tuple.toJson(), record.sequence()),
            format,
            topic.table(),
            reader.read(tuple));
      }
      positions.put(shard.id(), shard.position(created));
      records += page.size();
      drain.listener().progress("records of " + topic.name(), records, 0);
      if (intake.tally().rejected() - earlierRejects >= IngestSession.MAX_REJECTS) {
        throw new TopicException(
            "%s records were rejected, so the settings are likely wrong.\nMend them, then run: rollforward rejects retry"
                .formatted(intake.tally().rejected() - earlierRejects));
      }
      if (records - checkpointed >= RECORDS_PER_CHECKPOINT) {
        checkpoint();
        drain.fence().run();
      }
    } while (!page.isEmpty());
  }

  private void checkpoint() {
    gaps.rejectAccepted(intake);
    intake.flush();
    drain.positions().save(topic.table(), topic.name(), positions);
    checkpointed = records;
  }
}
