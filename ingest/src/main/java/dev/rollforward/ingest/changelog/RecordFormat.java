package dev.rollforward.ingest.changelog;

import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * What is needed to read a rejected record again without its file or topic.
 *
 * @param csv null for JSON
 * @param topic the topic of a DataHub tuple, which is kept as JSON and read by that topic's mapping
 */
public record RecordFormat(Charset encoding, @Nullable Csv csv, @Nullable String topic) {
  /** The format of a file's record. */
  public RecordFormat(Charset encoding, @Nullable Csv csv) {
    this(encoding, csv, null);
  }

  /** The header line above a tuple, and how its cells are written. */
  public record Csv(String header, char separator, @Nullable String nullMarker) {}
}
