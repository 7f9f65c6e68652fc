package dev.rollforward.ingest.datahub;

import com.aliyun.datahub.client.model.FieldType;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rollforward.ingest.BadRecordException;
import dev.rollforward.ingest.text.JsonObject;
import dev.rollforward.ingest.text.JsonObjectParser;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One record of a topic, by field name and without its NULLs.
 *
 * @param timestamps the fields whose values are microseconds
 */
record Tuple(Map<String, String> values, Set<String> timestamps) {
  private static final String MICROS = "microseconds";

  static Tuple of(TopicSchema schema, List<@Nullable String> cells) {
    Tuple tuple = new Tuple(new LinkedHashMap<>(), new HashSet<>());
    for (int i = 0; i < cells.size(); i++) {
      TopicSchema.Field field = schema.fields().get(i);
      tuple.add(field.name(), cells.get(i), field.type() == FieldType.TIMESTAMP);
    }
    return tuple;
  }

  static Tuple fromJson(String json) throws BadRecordException {
    Tuple tuple = new Tuple(new LinkedHashMap<>(), new HashSet<>());
    JsonObject object = JsonObjectParser.parse(json);
    for (String field : object.members().keySet()) {
      if (object.members().get(field) instanceof JsonObject timestamp) {
        tuple.add(field, timestamp.text(MICROS), true);
      } else {
        tuple.add(field, object.text(field), false);
      }
    }
    return tuple;
  }

  /**
   * Returns the text that a reject keeps. It is enough for a retry, even after the record has
   * expired in the topic.
   */
  String toJson() {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    values.forEach(
        (field, value) -> {
          if (timestamps.contains(field)) {
            json.putObject(field).put(MICROS, value);
          } else {
            json.put(field, value);
          }
        });
    return json.toString();
  }

  private void add(String field, @Nullable String value, boolean isTimestamp) {
    if (value != null) {
      values.put(field, value);
      if (isTimestamp) {
        timestamps.add(field);
      }
    }
  }
}
