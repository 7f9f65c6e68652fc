package dev.rollforward.ingest.datahub;

import dev.rollforward.ingest.source.PollContext;
import dev.rollforward.ingest.source.ReadProgress;
import dev.rollforward.ingest.source.Source;
import dev.rollforward.model.Diagnosis;
import dev.rollforward.model.RollforwardException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One table's DataHub topic. */
final class TopicSource implements Source {
  private final TopicSettings topic;
  private final DataHubTopics topics;
  private @Nullable TopicClient client;

  TopicSource(TopicSettings topic, DataHubTopics topics) {
    this.topic = topic;
    this.topics = topics;
  }

  @Override
  public List<ReadProgress> poll(PollContext drain) {
    Gaps gaps = new Gaps(topic, drain.acceptsGaps());
    try {
      if (client == null) {
        client = topics.connect(topic, drain.sleeper());
      }
      return new TopicPoll(topic, client, drain, gaps).run();
    } catch (TopicException e) {
      // The next drain looks the key up again, which may have been renewed.
      client = null;
      throw new RollforwardException(
          "Cannot read the topic %s: %s\nWhat was read before is stored, and the next ingest goes on from there."
              .formatted(topic.name(), e.getMessage()),
          e);
    } finally {
      gaps.passedOver().forEach(gap -> drain.listener().note("Accepted a gap in " + gap + "."));
    }
  }

  @Override
  public List<Diagnosis> diagnose() {
    return topics.diagnose(topic, true);
  }
}
