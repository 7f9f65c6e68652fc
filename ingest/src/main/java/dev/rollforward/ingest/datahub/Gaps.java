package dev.rollforward.ingest.datahub;

import dev.rollforward.ingest.changelog.IngestSession;
import dev.rollforward.ingest.source.Gap;
import java.util.ArrayList;
import java.util.List;

/**
 * The gaps that one poll finds in a topic. The poll goes past them only if the operator accepts
 * them.
 */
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
    add(
        shard,
        first,
        "sequences %s to %s expired before they were read".formatted(first, next - 1));
  }

  void topicIsNew() {
    found.add(
        new Gap(
            topic.origin(),
            "",
            0,
            "the topic was created again, and any unread records of the old one are gone"));
  }

  void add(String shard, long first, String reason) {
    found.add(new Gap(topic.originOf(shard), "shard " + shard, first, reason));
  }

  void stopUnlessAccepted() {
    if (!accepted && !found.isEmpty()) {
      throw new TopicException(Gap.explain(found, topic.name()));
    }
  }

  /**
   * Call this before saving positions, because afterwards only the reject shows that there was a
   * gap.
   */
  void rejectAccepted(IngestSession session) {
    while (accepted && rejected < found.size()) {
      Gap gap = found.get(rejected++);
      session.takeGap(
          gap.origin(), gap.first(), topic.recordFormat(), topic.source(), gap.reason());
    }
  }

  List<Gap> rejected() {
    return found.subList(0, rejected);
  }
}
