package dev.rollforward.ingest.text;

import dev.rollforward.ingest.BadRecordException;
import org.jspecify.annotations.Nullable;

/**
 * A record that should be JSON. Most records are already parsed, because parsing found their end.
 */
public record JsonRecord(RawRecord raw, @Nullable JsonObject parsed) {

  public JsonObject object() throws BadRecordException {
    return parsed == null ? JsonObjectParser.parse(raw.text()) : parsed;
  }
}
