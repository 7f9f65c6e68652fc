package dev.rollforward.cli.settings;

import dev.rollforward.ingest.datahub.DataHubTopics;
import dev.rollforward.ingest.datahub.TopicSettings;
import dev.rollforward.ingest.source.Source;
import dev.rollforward.pipeline.TableSettings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads {@code sources} and {@code destinations}. */
final class SourceLists {
  private static final Map<String, Type> TYPES =
      Map.of("datahub", Type.DATAHUB, "folder", Type.FOLDER, "kafka", Type.KAFKA);

  private enum Type {
    DATAHUB,
    FOLDER,
    KAFKA
  }

  private final Setting root;
  private final List<TableSettings> tables;

  SourceLists(Setting root, List<TableSettings> tables) {
    this.root = root;
    this.tables = tables;
  }

  DataHubTopics topics(CredentialsSource credentials) {
    List<TopicSettings> sources = new ArrayList<>();
    for (Setting entry : sourcesOf(Type.DATAHUB)) {
      TopicSettings topic = new TopicSection(entry, true).read(tables);
      if (sources.stream().anyMatch(other -> isSame(topic, other))) {
        throw entry.fault("this table has the topic " + topic.name() + " twice");
      }
      sources.add(topic);
    }
    List<TopicSettings> destinations = new ArrayList<>();
    for (Setting entry : entries("destinations").toList()) {
      entry.required("type", "datahub").as(type -> Spellings.oneOf(type, Map.of("datahub", true)));
      TopicSettings topic = new TopicSection(entry, false).read(tables);
      if (destinations.stream().anyMatch(other -> isSame(topic, other))) {
        throw entry.fault("this table has the topic " + topic.name() + " twice");
      }
      if (sources.stream().anyMatch(source -> source.name().equals(topic.name()))) {
        throw entry.fault(
            topic.name()
                + " is a source too, so its changes would go round for ever. Name another topic");
      }
      destinations.add(topic);
    }
    return new DataHubTopics(sources, destinations, credentials);
  }

  List<Source> sources(DataHubTopics topics, Path file, Path home) {
    List<Source> sources = new ArrayList<>(topics.sources());
    for (Setting entry : sourcesOf(Type.FOLDER)) {
      add(sources, entry, FolderSection.read(entry, file, home, tables));
    }
    for (Setting entry : sourcesOf(Type.KAFKA)) {
      add(sources, entry, KafkaSection.read(entry, tables));
    }
    return List.copyOf(sources);
  }

  private static void add(List<Source> sources, Setting entry, Source source) {
    if (sources.stream().anyMatch(other -> other.name().equals(source.name()))) {
      throw entry.fault(
          "the "
              + source.name()
              + " is there twice. Each folder needs its own path, and each Kafka source its own"
              + " group");
    }
    sources.add(source);
  }

  private Stream<Setting> entries(String key) {
    return root.optional(key).stream().flatMap(list -> list.items().stream());
  }

  private List<Setting> sourcesOf(Type wanted) {
    return entries("sources")
        .filter(
            entry ->
                entry.required("type", "folder").as(type -> Spellings.oneOf(type, TYPES)) == wanted)
        .toList();
  }

  private static boolean isSame(TopicSettings one, TopicSettings other) {
    return one.name().equals(other.name()) && one.table().equals(other.table());
  }
}
