package dev.rollforward.ingest.kafka;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.rollforward.ingest.source.PollContext;
import dev.rollforward.ingest.source.ReadProgress;
import dev.rollforward.ingest.source.Source;
import dev.rollforward.model.Diagnosis;
import dev.rollforward.model.RollforwardException;
import java.util.List;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.AuthorizationException;
import org.jspecify.annotations.Nullable;

/**
 * Kafka topics, read by assignment from the ledger's positions. The clients stay open from one
 * drain to the next.
 */
public final class KafkaSource implements Source {
  private final KafkaSettings settings;
  private @Nullable Brokers brokers;
  private @Nullable GroupOffsets group;

  public KafkaSource(KafkaSettings settings) {
    this.settings = settings;
  }

  @Override
  @SuppressWarnings("UnusedException") // The client's messages can quote its properties.
  public List<ReadProgress> poll(PollContext drain) {
    try {
      if (brokers == null || group == null) {
        brokers = new Brokers(settings);
        group = new GroupOffsets(brokers.consumer());
      }
      return new KafkaPoll(settings.sourceId(), settings, brokers, group, drain).run();
    } catch (KafkaException e) {
      close();
      throw new RollforwardException(
          "Cannot read the %s: %s\nWhat was read before is stored, and the next ingest goes on from there."
              .formatted(settings.displayName(), KafkaFaults.explain(e, settings)));
    }
  }

  @Override
  public List<Diagnosis> diagnose() {
    try (Brokers trial = new Brokers(settings)) {
      List<TopicDescription> topics = trial.topics();
      String found =
          "Topics: " + topics.stream().map(TopicDescription::name).collect(joining(", ")) + ".";
      try {
        List<String> compacted = trial.compactedAmong(topics);
        return List.of(
            new Diagnosis(
                settings.displayName(),
                compacted.isEmpty(),
                compacted.isEmpty()
                    ? found
                    : "Compaction removes changes unseen, and is on for %s. Set cleanup.policy=delete."
                        .formatted(String.join(", ", compacted))));
      } catch (AuthorizationException mayNotAsk) {
        return List.of(
            new Diagnosis(
                settings.displayName(),
                true,
                found + " This login may not see whether they are compacted."));
      }
    } catch (KafkaException e) {
      return List.of(
          new Diagnosis(
              settings.displayName(), false, "Cannot use it: " + KafkaFaults.explain(e, settings)));
    } catch (RollforwardException e) {
      return List.of(new Diagnosis(settings.displayName(), false, requireNonNull(e.getMessage())));
    }
  }

  @Override
  public void close() {
    if (brokers != null) {
      brokers.close();
      brokers = null;
    }
  }
}
