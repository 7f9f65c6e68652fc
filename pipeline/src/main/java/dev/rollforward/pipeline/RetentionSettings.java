package dev.rollforward.pipeline;

import org.jspecify.annotations.Nullable;

/**
 * How much retention keeps. Null means that everything of that kind is kept.
 *
 * @param snapshotDays how many of the newest days keep their snapshots
 * @param monthEnds how many of the newest last days of a month also keep theirs
 * @param logDays how many of the newest days keep their logs
 */
public record RetentionSettings(
    @Nullable Integer snapshotDays, @Nullable Integer monthEnds, @Nullable Integer logDays) {
  public static final RetentionSettings KEEP_ALL = new RetentionSettings(null, null, null);

  public boolean dropsAnything() {
    return snapshotDays != null || logDays != null;
  }
}
