package dev.rollforward.ingest.datahub;

import dev.rollforward.model.Column;
import dev.rollforward.model.ColumnType;
import org.jspecify.annotations.Nullable;

/**
 * The fields of one column, as a {@code column} element of the plugin gives them.
 *
 * @param dest the field for the after value
 * @param destOld the field for the before value
 * @param isKeyColumn whether {@code dest} takes the before value where there is no after value
 * @param isDateFormat false if the source's value for a TIMESTAMP field already is the field's
 *     number
 */
public record ColumnMapping(
    Column column,
    String dest,
    @Nullable String destOld,
    boolean isShardColumn,
    boolean isKeyColumn,
    boolean isDateFormat,
    @Nullable DatePattern dateFormat) {

  /** The layout of the log: {@code oid_before} and {@code oid_after}. */
  public static ColumnMapping usual(Column column) {
    String name = column.foldedName();
    return new ColumnMapping(column, name + "_after", name + "_before", false, false, true, null);
  }

  /** A date or timestamp column has one reading, the log's, which no pattern may change. */
  @Nullable DatePattern patternInUse() {
    ColumnType.Kind kind = column.type().kind();
    return kind == ColumnType.Kind.DATE || kind == ColumnType.Kind.TIMESTAMP ? null : dateFormat;
  }
}
