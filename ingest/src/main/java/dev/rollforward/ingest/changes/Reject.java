package dev.rollforward.ingest.changes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollforward.ingest.text.LosslessText;
import dev.rollforward.model.CommitTime;
import org.jspecify.annotations.Nullable;

/**
 * A record that could not be stored exactly, kept whole.
 *
 * @param file or a topic's shard, in which case the line is a sequence
 * @param text as it came; see {@link LosslessText}
 * @param arrival its place in the order of arrival, which a retry keeps; for rows that stay
 *     elsewhere, how many they are
 * @param table our table that it is for, if that could be read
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

  /** Starts the origin of a message, whose line is its offset. No file's full name starts so. */
  public static final String KAFKA_TOPIC = "Kafka topic";

  private static final long NO_LINE = -1;

  /** Stands for rows that stay where they are. Once dismissed, it comes back only for more rows. */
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
