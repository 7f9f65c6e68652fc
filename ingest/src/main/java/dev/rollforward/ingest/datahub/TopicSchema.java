package dev.rollforward.ingest.datahub;

import com.aliyun.datahub.client.model.FieldType;
import dev.rollforward.model.ColumnType;
import java.util.List;
import java.util.Optional;

/**
 * A topic's fields, in their order.
 *
 * @param created when the topic was created, which tells it apart from an earlier topic with the
 *     same name
 */
public record TopicSchema(long created, List<Field> fields) {
  /** A field, with its name in lower case. */
  public record Field(String name, FieldType type, boolean required) {
    /** The column type that holds this field's values. A DECIMAL field does not tell its scale. */
    public ColumnType columnType() {
      return ColumnType.parse(
          switch (type) {
            case INTEGER -> "int";
            case DECIMAL -> "decimal(38,18)";
            default -> type.name();
          });
    }
  }

  public Optional<Field> field(String name) {
    return fields.stream().filter(field -> field.name().equals(name)).findFirst();
  }
}
