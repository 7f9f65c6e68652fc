package dev.rollforward.ingest.kafka;

import dev.rollforward.ingest.SourceTable;
import dev.rollforward.ingest.source.Source;
import dev.rollforward.ingest.source.SourceSettings;
import dev.rollforward.warehouse.Credentials;
import java.nio.charset.Charset;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Kafka topics of JSON changes.
 *
 * @param topics empty if there is a pattern
 * @param group names the source, and is given its positions for the sake of lag tools
 * @param table the only table that it feeds, if it does not feed all
 * @param timeout how long the brokers may be silent
 * @param properties read when they are needed, so that other commands work without their secrets
 */
public record KafkaSettings(
    List<String> servers,
    List<String> topics,
    @Nullable Pattern pattern,
    String group,
    @Nullable SourceTable table,
    Charset encoding,
    Duration timeout,
    Supplier<Map<String, String>> properties)
    implements SourceSettings {
  /** Exactness rests on these, so they cannot be passed through. */
  public static final Set<String> OWN_PROPERTIES =
      Set.of(
          "bootstrap.servers",
          "group.id",
          "enable.auto.commit",
          "auto.offset.reset",
          "isolation.level",
          "key.deserializer",
          "value.deserializer",
          "allow.auto.create.topics");

  @Override
  public String sourceId() {
    return "Kafka source " + group;
  }

  @Override
  public boolean feeds(String table) {
    return this.table == null || this.table.table().name().equals(table);
  }

  @Override
  public Optional<String> gapName() {
    return Optional.of(group);
  }

  @Override
  public Source open(Supplier<Credentials> credentials) {
    return new KafkaSource(this);
  }
}
