package dev.rollforward.ingest.datahub;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollforward.ingest.changes.IngestSession;
import dev.rollforward.ingest.changes.RecordFormat;
import org.jspecify.annotations.Nullable;

/**
 * Records that can no longer be read.
 *
 * @param shard null for the whole topic
 * @param first the first sequence that is lost
 */
record Gap(@Nullable String shard, long first, String what) {
  void reject(TopicSettings topic, IngestSession intake) {
    intake.takeGap(
        "topic " + topic.name() + (shard == null ? "" : ", shard " + shard),
        first,
        new RecordFormat(UTF_8, null, topic.name()),
        topic.source(),
        what);
  }

  @Override
  public String toString() {
    return shard == null ? what : "shard " + shard + ": " + what;
  }
}
