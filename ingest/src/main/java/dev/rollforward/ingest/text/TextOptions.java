package dev.rollforward.ingest.text;

import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * What the user stated about a text file. A null means that the default or the file's content
 * decides.
 *
 * @param nullMarker an unquoted CSV cell that means NULL, besides the empty cell
 */
public record TextOptions(
    @Nullable Charset encoding, @Nullable Character separator, @Nullable String nullMarker) {
  public static final TextOptions DETECT = new TextOptions(null, null, null);
}
