package dev.rollforward.ingest.datahub;

import dev.rollforward.model.Column;
import dev.rollforward.model.ColumnType;
import org.jspecify.annotations.Nullable;

/**
 * The fields of one column, as a {@code column} element of the plugin gives them.
 *
 * @param dest the field for the after value
 * @param destOld the field for the before value
 * @param isKeyColumn whether {@code dest} takes the before value if there is no after value
 * @param isDateFormat false if the source already sends the microseconds that a TIMESTAMP field
 *     holds
 */
public record ColumnMapping(
    Column column,
    String dest,
    @Nullable String destOld,
    boolean isShardColumn,
    boolean isKeyColumn,
    boolean isDateFormat,
    @Nullable DatePattern dateFormat) {

  /**
   * Maps a column to fields named as in the log, such as {@code oid_before} and {@code oid_after}.
   */
  public static ColumnMapping usual(Column column) {
    String name = column.foldedName();
    return new ColumnMapping(column, name + "_after", name + "_before", false, false, true, null);
  }

  /**
   * Returns null for a date or timestamp column, whose values must be read exactly as the log reads
   * them.
   */
  @Nullable DatePattern patternInUse() {
    ColumnType.Kind kind = column.type().kind();
    return kind == ColumnType.Kind.DATE || kind == ColumnType.Kind.TIMESTAMP ? null : dateFormat;
  }
}
