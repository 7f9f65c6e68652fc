package dev.rollforward.ingest.source;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * How far one shard, partition or file was read.
 *
 * @param lastCommit the commit time of the last change that this poll took from it, if any
 * @param unread why some of it is unread; null if it was read to its end
 * @param needsOperator whether an operator has to act before the rest can be read
 */
public record ReadProgress(
    String part, @Nullable Instant lastCommit, @Nullable String unread, boolean needsOperator) {
  public static ReadProgress toItsEnd(String part, @Nullable Instant lastCommit) {
    return new ReadProgress(part, lastCommit, null, false);
  }
}
