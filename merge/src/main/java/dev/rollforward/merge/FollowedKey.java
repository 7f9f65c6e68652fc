package dev.rollforward.merge;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one day did to a row that is in doubt.
 *
 * @param before the row's key when the day began
 * @param after its key at the day's end; null if it was deleted, or every column was sent anew
 */
public record FollowedKey(
    Map<String, @Nullable String> before, @Nullable Map<String, @Nullable String> after) {}
