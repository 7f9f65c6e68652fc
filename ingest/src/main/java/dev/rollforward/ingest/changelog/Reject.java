package dev.rollforward.ingest.changelog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollforward.ingest.text.LosslessText;
import dev.rollforward.model.CommitTime;
import org.jspecify.annotations.Nullable;

/**
 * A record that could not be stored exactly, kept whole.
 *
 * @param file the file, partition or shard that the record came from
 * @param line its line in a file, its offset in a partition, or its sequence in a shard
 * @param text the record as it came; see {@link LosslessText}
 * @param arrival its arrival number, which a retry keeps; in {@link #ofRowsElsewhere}, the number
 *     of rows
 * @param table the table that it is for, if that could be read
 * @param committed its commit time, if that could be read
 */
public record Reject(
    String file,
    long line,
    RecordFormat format,
    String text,
    long arrival,
    @Nullable String table,
    @Nullable CommitTime committed,
    String reason) {

  /** The start of a Kafka message's stored origin. The spelling must not change. */
  public static final String KAFKA_TOPIC = "Kafka topic";

  /** The line of a reject that stands for rows elsewhere. It is stored. */
  public static final long NO_LINE = -1;

  /**
   * Makes one reject for bad rows that stay in another table, such as an adopted log. Once it is
   * dismissed, it comes back only if there are more such rows.
   */
  public static Reject ofRowsElsewhere(
      String place, long rows, String table, CommitTime dayStart, String reason) {
    return new Reject(
        place, NO_LINE, new RecordFormat(UTF_8, null), "", rows, table, dayStart, reason);
  }

  public boolean holdsItsRecord() {
    return line != NO_LINE;
  }

  /** The record's bytes, as they were in the file. */
  public byte[] bytes() {
    return LosslessText.encode(text, format.encoding());
  }

  public String origin() {
    if (!holdsItsRecord()) {
      return file;
    }
    if (file.startsWith(KAFKA_TOPIC)) {
      return file + ", offset " + line;
    }
    return file + (format.topic() == null ? ", line " : ", sequence ") + line;
  }
}
