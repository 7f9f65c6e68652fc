package dev.rollforward.pipeline;

import org.jspecify.annotations.Nullable;

/**
 * What may be dropped. Whatever is null is kept for ever.
 *
 * @param snapshotDays how many of the newest days keep their snapshots
 * @param monthEnds how many of the newest month ends do too
 * @param logDays how many of the newest days keep their logs
 */
public record RetentionSettings(
    @Nullable Integer snapshotDays, @Nullable Integer monthEnds, @Nullable Integer logDays) {
  public static final RetentionSettings KEEP_ALL = new RetentionSettings(null, null, null);

  public boolean dropsAnything() {
    return snapshotDays != null || logDays != null;
  }
}
