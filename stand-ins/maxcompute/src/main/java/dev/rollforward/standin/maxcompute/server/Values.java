package dev.rollforward.standin.maxcompute.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** One row. */
record Values(List<@Nullable Object> values) {
  /** Returns NULL for a column that was added after the row was written. */
  @Nullable Object get(int column) {
    return column < values.size() ? values.get(column) : null;
  }

  Values with(int column, UnaryOperator<Object> change) {
    Object value = get(column);
    if (value == null) {
      return this;
    }
    List<@Nullable Object> changed = new ArrayList<>(values);
    changed.set(column, change.apply(value));
    return new Values(changed);
  }

  long size() {
    return values.stream().filter(Objects::nonNull).mapToLong(Values::sizeOf).sum();
  }

  static long sizeOf(Object value) {
    if (value instanceof String text) {
      return text.getBytes(UTF_8).length;
    }
    return value instanceof byte[] bytes ? bytes.length : Long.BYTES;
  }
}
