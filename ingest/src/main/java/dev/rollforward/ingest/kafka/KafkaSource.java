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

/** Reads Kafka topics from the positions in the ledger. The clients stay open between polls. */
final class KafkaSource implements Source {
  private final KafkaSettings settings;
  private @Nullable KafkaClients clients;

  KafkaSource(KafkaSettings settings) {
    this.settings = settings;
  }

  @Override
  @SuppressWarnings("UnusedException") // The client's messages can quote its properties.
  public List<ReadProgress> poll(PollContext context) {
    try {
      if (clients == null) {
        clients = new KafkaClients(settings);
      }
      return new KafkaPoll(settings, clients, context).run();
    } catch (KafkaException e) {
      close();
      throw new RollforwardException(
          "Cannot read the %s: %s\nWhat was read before is stored, and the next ingest goes on from there."
              .formatted(settings.displayName(), KafkaErrors.explain(e, settings)));
    }
  }

  @Override
  public List<Diagnosis> diagnose() {
    try (KafkaClients newClients = new KafkaClients(settings)) {
      return List.of(diagnoseTopics(newClients));
    } catch (KafkaException e) {
      return List.of(diagnosis(false, "Cannot use it: " + KafkaErrors.explain(e, settings)));
    } catch (RollforwardException e) {
      return List.of(diagnosis(false, requireNonNull(e.getMessage())));
    }
  }

  private Diagnosis diagnoseTopics(KafkaClients newClients) {
    List<TopicDescription> topics = newClients.topics();
    String found =
        "Topics: " + topics.stream().map(TopicDescription::name).collect(joining(", ")) + ".";
    try {
      String compacted = String.join(", ", newClients.compactedAmong(topics));
      return compacted.isEmpty()
          ? diagnosis(true, found)
          : diagnosis(
              false,
              "Compaction removes changes unseen, and is on for %s. Set cleanup.policy=delete."
                  .formatted(compacted));
    } catch (AuthorizationException notAllowed) {
      return diagnosis(true, found + " This login may not see whether they are compacted.");
    }
  }

  private Diagnosis diagnosis(boolean ok, String message) {
    return new Diagnosis(settings.displayName(), ok, message);
  }

  @Override
  public void close() {
    if (clients != null) {
      clients.close();
      clients = null;
    }
  }
}
