package dev.rollforward.ingest.changes;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One change from any source, with its values still as the source wrote them.
 *
 * @param before the values of the before image, by the source's column names
 * @param nullsAreExplicit whether a NULL in an image was really sent as NULL. If not, it may also
 *     mean "not sent"
 * @param rowId Oracle's ROWID, which a destination can pass on and the log does not keep
 * @param warning why the row may be wrong. A change with a warning is stored, and also leaves a
 *     reject
 */
public record Change(
    String operation,
    String recordId,
    Map<String, ? extends @Nullable Object> before,
    Map<String, ? extends @Nullable Object> after,
    boolean nullsAreExplicit,
    @Nullable String rowId,
    @Nullable String warning) {
  public Change(
      String operation,
      String recordId,
      Map<String, ? extends @Nullable Object> before,
      Map<String, ? extends @Nullable Object> after,
      boolean nullsAreExplicit,
      @Nullable String rowId) {
    this(operation, recordId, before, after, nullsAreExplicit, rowId, null);
  }
}
