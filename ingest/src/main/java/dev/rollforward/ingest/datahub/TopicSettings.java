package dev.rollforward.ingest.datahub;

import dev.rollforward.ingest.SourceTable;
import dev.rollforward.ingest.source.Source;
import dev.rollforward.ingest.source.SourceSettings;
import dev.rollforward.warehouse.Credentials;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * A topic that one table reads or writes.
 *
 * @param retryFor how long one request is tried while its faults are of a passing kind
 */
public record TopicSettings(
    TopicAddress address, SourceTable source, FieldMapping mapping, Duration retryFor)
    implements SourceSettings {
  public String name() {
    return address.name();
  }

  public String table() {
    return source.table().name();
  }

  @Override
  public String sourceId() {
    return "topic %s for %s".formatted(name(), table());
  }

  @Override
  public boolean feeds(String table) {
    return table().equals(table);
  }

  @Override
  public Optional<String> gapName() {
    return Optional.of(name());
  }

  @Override
  public Source open(Supplier<Credentials> credentials) {
    return new TopicSource(this, new DataHubTopics(List.of(), List.of(), credentials));
  }
}
