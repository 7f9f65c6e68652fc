package dev.rollforward.ingest.datahub;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.aliyun.datahub.client.model.FieldType;
import dev.rollforward.ingest.BadRecordException;
import dev.rollforward.ingest.changes.Change;
import dev.rollforward.ingest.table.SourceTable;
import dev.rollforward.model.CommitTime;
import dev.rollforward.warehouse.ValueText;
import java.math.BigDecimal;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes a topic's tuples from changes, as the plugin does. */
final class TupleWriter {
  private final SourceTable source;
  private final FieldMapping mapping;
  private final TopicSchema schema;
  private final Map<String, TopicSchema.Field> fields = new HashMap<>();
  private final List<Integer> shardColumns;

  /** A tuple, with the text that chooses its shard and its size in a request. */
  record Outgoing(String partitionKey, List<@Nullable String> values, long bytes) {}

  /** The schema must have passed {@link FieldCheck#forWriting}. */
  TupleWriter(TopicSettings topic, TopicSchema schema) {
    this.source = topic.source();
    this.mapping = topic.mapping();
    this.schema = schema;
    schema.fields().forEach(field -> fields.put(field.name(), field));
    List<Integer> marked =
        mapping.columns().stream()
            .filter(ColumnMapping::isShardColumn)
            .map(this::indexOf)
            .sorted()
            .toList();
    // If no column is marked, the key is used. The plugin would use the shards in turn, and a key's
    // changes would lose their order.
    this.shardColumns = marked.isEmpty() ? source.keyIndexes() : marked;
  }

  Outgoing write(Change change, CommitTime committed) throws BadRecordException {
    String operation = change.operation().strip().toUpperCase(Locale.ROOT);
    if (operation.equals("T")) {
      throw new BadRecordException(
          "the plugin's tuples have no truncate. Tell the topic's consumers, then dismiss this");
    }
    Map<@Nullable String, @Nullable String> values = new HashMap<>();
    values.put(mapping.ctype(), operation);
    values.put(mapping.cid(), change.recordId());
    values.put(mapping.rowId(), change.rowId());
    values.put(mapping.ctime(), commitTime(committed));
    ZonedDateTime time = committed.wallTime().atZone(mapping.timestampZone());
    mapping.constants().forEach((field, constant) -> values.put(field, constant.at(time)));

    Map<Integer, @Nullable String> before = byColumn(change.before());
    Map<Integer, @Nullable String> after = byColumn(change.after());
    for (ColumnMapping column : mapping.columns()) {
      int index = indexOf(column);
      boolean takesBefore = column.isKeyColumn() && !carries(change, after, index);
      values.put(
          column.dest(),
          fieldValue((takesBefore ? before : after).get(index), column.dest(), column));
      values.put(column.destOld(), fieldValue(before.get(index), column.destOld(), column));
    }

    StringBuilder key = new StringBuilder();
    for (int index : shardColumns) {
      boolean isInAfter = operation.equals("I") || carries(change, after, index);
      if (!isInAfter && change.nullsAreExplicit() && !before.containsKey(index)) {
        throw new BadRecordException(
            "it does not carry the shard column %s, so it would lose its order. Mark only key columns with is-shard-column"
                .formatted(source.table().columns().get(index).name()));
      }
      // The key is made from the parsed value, so that 1 and 1.0 go to the same shard.
      Object value = source.parse(index, (isInAfter ? after : before).get(index));
      if (value != null) {
        key.append(
            ValueText.of(value instanceof BigDecimal number ? number.stripTrailingZeros() : value));
      }
    }
    return inFieldOrder(key.toString(), values);
  }

  private Outgoing inFieldOrder(String key, Map<@Nullable String, @Nullable String> values)
      throws BadRecordException {
    List<@Nullable String> tuple = new ArrayList<>();
    long bytes = TopicDestination.FRAMING_BYTES;
    for (TopicSchema.Field field : schema.fields()) {
      String value = values.get(field.name());
      if (value == null && field.required()) {
        throw new BadRecordException("the field " + field.name() + " cannot be NULL");
      }
      tuple.add(value);
      bytes += TopicDestination.FRAMING_BYTES + (value == null ? 0 : value.getBytes(UTF_8).length);
    }
    return new Outgoing(key, tuple, bytes);
  }

  private String commitTime(CommitTime committed) throws BadRecordException {
    TopicSchema.Field field = fields.get(mapping.ctime());
    if (field == null || field.type() != FieldType.TIMESTAMP) {
      return committed.toString();
    }
    try {
      return Long.toString(Timestamps.toMicros(committed.wallTime(), mapping.timestampZone()));
    } catch (BadRecordException e) {
      throw new BadRecordException("the commit time " + e.getMessage(), e);
    }
  }

  private @Nullable String fieldValue(
      @Nullable String text, @Nullable String field, ColumnMapping column)
      throws BadRecordException {
    return text == null || field == null
        ? null
        : FieldValues.of(text, requireNonNull(fields.get(field)), column, mapping.timestampZone());
  }

  private static boolean carries(Change change, Map<Integer, @Nullable String> image, int index) {
    return change.nullsAreExplicit() ? image.containsKey(index) : image.get(index) != null;
  }

  private Map<Integer, @Nullable String> byColumn(Map<String, ? extends @Nullable Object> image) {
    Map<Integer, @Nullable String> values = new HashMap<>();
    image.forEach(
        (name, raw) -> values.put(source.find(name), raw == null ? null : ValueText.of(raw)));
    return values;
  }

  private int indexOf(ColumnMapping column) {
    return source.table().columns().indexOf(column.column());
  }
}
