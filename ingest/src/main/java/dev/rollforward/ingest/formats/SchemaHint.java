package dev.rollforward.ingest.formats;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a record shows of its table, with no settings to read it by.
 *
 * @param key empty if the format does not name it
 * @param mayBeEncoded whether decimals and times may be in encodings that only a missing schema
 *     names
 */
public record SchemaHint(List<String> key, List<Value> values, boolean mayBeEncoded) {
  /** The type is there if a schema declares one. */
  public record Value(String column, @Nullable Object raw, @Nullable String declaredType) {}
}
