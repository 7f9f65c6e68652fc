package dev.rollforward.merge.history;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rollforward.merge.RowChange;
import dev.rollforward.model.Column;
import dev.rollforward.model.Day;
import dev.rollforward.model.Table;
import dev.rollforward.warehouse.ValueText;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A row's story as JSON. Values are text, as in the report's samples, and none is cut. */
public final class HistoryJson {
  private HistoryJson() {}

  public static ObjectNode of(
      RowStory story, Day newest, @Nullable Map<Column, @Nullable Object> present) {
    Table table = story.table();
    ObjectNode json = JsonNodeFactory.instance.objectNode().put("table", table.name());
    json.set("key", image(table, story.key()));
    json.put("complete", story.history().isComplete());
    json.putObject("start")
        .put("ds", story.origin().day().toString())
        .set("row", image(table, story.history().loaded()));
    ArrayNode changes = json.putArray("changes");
    for (RowStory.Step step : story.steps()) {
      RowChange change = step.change();
      ObjectNode entry =
          changes
              .addObject()
              .put("record_id", change.id())
              .put("readtime", change.committed().toString())
              .put("operation", change.operation().toString());
      boolean hasBefore =
          change.operation() != RowChange.Operation.INSERT
              && change.operation() != RowChange.Operation.TRUNCATE;
      boolean hasAfter =
          change.operation() != RowChange.Operation.DELETE
              && change.operation() != RowChange.Operation.TRUNCATE;
      entry.set("before", image(table, hasBefore ? change.before() : null));
      entry.set("after", image(table, hasAfter ? change.after() : null));
      step.misfits().forEach(entry.putArray("misfits")::add);
    }
    json.putObject("snapshot").put("ds", newest.toString()).set("row", image(table, present));
    return json;
  }

  private static JsonNode image(Table table, @Nullable Map<Column, @Nullable Object> values) {
    if (values == null) {
      return JsonNodeFactory.instance.nullNode();
    }
    ObjectNode image = JsonNodeFactory.instance.objectNode();
    table.columns().stream()
        .filter(values::containsKey)
        .forEach(column -> image.put(column.name(), ValueText.orNull(values.get(column))));
    return image;
  }
}
