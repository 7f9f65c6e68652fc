package dev.rollforward.ingest.datahub;

import dev.rollforward.ingest.BadRecordException;
import dev.rollforward.ingest.changes.Destination;
import dev.rollforward.ingest.changes.Envelope;
import dev.rollforward.ingest.changes.Reject;
import dev.rollforward.ingest.source.Sleeper;
import dev.rollforward.ingest.source.SourceSettings;
import dev.rollforward.model.Diagnosis;
import dev.rollforward.model.RollforwardException;
import dev.rollforward.warehouse.Credentials;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The topics that the settings name, and all that is done with them. Making this calls nothing. */
public final class DataHubTopics {
  /** A person waits for the answer to a test or a look-up. */
  private static final Duration SHORT_RETRY = Duration.ofSeconds(1);

  private final List<TopicSettings> sources;
  private final List<TopicSettings> destinations;
  private final Supplier<Credentials> credentials;

  public DataHubTopics(
      List<SourceSettings> sources,
      List<TopicSettings> destinations,
      Supplier<Credentials> credentials) {
    this.sources =
        sources.stream()
            .filter(TopicSettings.class::isInstance)
            .map(TopicSettings.class::cast)
            .toList();
    this.destinations = List.copyOf(destinations);
    this.credentials = credentials;
  }

  /** A topic's fields, or a {@link TopicException}. */
  public static TopicSchema describe(
      TopicAddress address, Credentials credentials, Sleeper sleeper) {
    return new TopicClient(address, credentials, sleeper, SHORT_RETRY).describe();
  }

  /** Fails if one cannot be reached or does not fit its mapping. */
  public List<Destination> openDestinations(Predicate<String> ofTables, Sleeper sleeper) {
    return destinations.stream()
        .filter(topic -> ofTables.test(topic.table()))
        .<Destination>map(topic -> new TopicDestination(topic, connect(topic, sleeper)))
        .toList();
  }

  /** The time up to which a topic's MaxCompute connector has written what arrived. */
  public Instant connectorDoneTime(Connector connector, Sleeper sleeper) {
    try {
      return new TopicClient(connector.topic(), credentials.get(), sleeper, SHORT_RETRY)
          .connectorDoneTime(connector.id());
    } catch (TopicException e) {
      throw new RollforwardException(
          "Cannot ask the %s how far it is: %s".formatted(connector.name(), e.getMessage()), e);
    }
  }

  /** Reads a rejected tuple by its topic's present mapping. */
  public Envelope reread(Reject reject) throws BadRecordException {
    for (TopicSettings topic : sources) {
      if (topic.name().equals(reject.format().topic()) && topic.table().equals(reject.table())) {
        return new TupleReader(topic).read(Tuple.fromJson(reject.text()));
      }
    }
    throw new BadRecordException(
        "its topic is no longer among its table's sources. Put it back, since its mapping is"
            + " needed");
  }

  /** Tests each destination's connection, login, existence and fields. It writes nothing. */
  public List<Diagnosis> diagnoseDestinations() {
    return destinations.stream().flatMap(topic -> diagnose(topic, false).stream()).toList();
  }

  List<Diagnosis> diagnose(TopicSettings topic, boolean isSource) {
    String subject = "DataHub %s %s".formatted(isSource ? "source" : "destination", topic.name());
    try {
      TopicClient client =
          new TopicClient(topic.address(), credentials.get(), Sleeper.REAL, SHORT_RETRY);
      TopicSchema schema = client.describe();
      List<Shard> active = client.shards().stream().filter(Shard::isActive).toList();
      FieldCheck check = new FieldCheck(topic, schema);
      List<String> problems = new ArrayList<>(isSource ? check.forReading() : check.forWriting());
      if (isSource) {
        problems.addAll(check.risksInReading());
        active.stream()
            .limit(1)
            .forEach(
                shard ->
                    client.read(
                        shard.id(), client.latest(shard.id()).token(), schema.fields().size()));
      }
      if (!problems.isEmpty()) {
        return problems.stream().map(problem -> new Diagnosis(subject, false, problem)).toList();
      }
      String untested = isSource ? "" : " The permission to write was not tested.";
      return List.of(
          new Diagnosis(
              subject, true, "Its fields fit the table " + topic.table() + "." + untested));
    } catch (RollforwardException e) {
      String lead = e instanceof TopicException ? "Cannot use it: " : "";
      return List.of(new Diagnosis(subject, false, lead + e.getMessage()));
    }
  }

  TopicClient connect(TopicSettings topic, Sleeper sleeper) {
    return new TopicClient(topic.address(), credentials.get(), sleeper, topic.retryFor());
  }
}
