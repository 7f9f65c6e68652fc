package dev.rollforward.ingest.datahub;

import static java.util.stream.Collectors.joining;

import dev.rollforward.ingest.changes.IngestSession;
import java.util.ArrayList;
import java.util.List;

/** The records of one topic that can no longer be read. Only the operator may pass over them. */
final class Gaps {
  private final TopicSettings topic;
  private final boolean accepted;
  private final List<Gap> found = new ArrayList<>();
  private int rejected;

  Gaps(TopicSettings topic, boolean accepted) {
    this.topic = topic;
    this.accepted = accepted;
  }

  void expired(String shard, long first, long next) {
    found.add(
        new Gap(
            shard,
            first,
            "sequences %s to %s expired before they were read".formatted(first, next - 1)));
  }

  void shardIsGone(String shard, long first) {
    found.add(
        new Gap(shard, first, "it has expired, with any records from sequence " + first + " on"));
  }

  void sequencesRestarted(String shard, long first) {
    found.add(
        new Gap(shard, first, "it ends before sequence " + first + ", up to which it was read"));
  }

  void topicIsNew() {
    found.add(
        new Gap(
            null,
            0,
            "the topic was created again, and any unread records of the old one are gone"));
  }

  void stopUnlessAccepted() {
    if (!accepted && !found.isEmpty()) {
      throw new TopicException(
          "it has a gap.\n  %s\nNothing after the gap was read. Ingest the missing changes from files, or load a dump that holds them. Then go on with: rollforward ingest --accept-gap %s"
              .formatted(found.stream().map(Gap::toString).collect(joining("\n  ")), topic.name()));
    }
  }

  /** Call it before saving positions, after which a reject is all that is left of a gap. */
  void rejectAccepted(IngestSession intake) {
    while (accepted && rejected < found.size()) {
      found.get(rejected++).reject(topic, intake);
    }
  }

  List<String> passedOver() {
    return found.stream().limit(rejected).map(gap -> topic.name() + ", " + gap).toList();
  }
}
