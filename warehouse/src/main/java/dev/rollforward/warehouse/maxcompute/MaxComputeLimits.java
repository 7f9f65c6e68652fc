package dev.rollforward.warehouse.maxcompute;

import dev.rollforward.model.Column;
import dev.rollforward.model.ColumnType;
import dev.rollforward.model.Table;
import dev.rollforward.warehouse.ValueLimits;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Optional;
import java.util.regex.Pattern;

/** The tables and values that MaxCompute cannot store, or cannot merge exactly. */
public final class MaxComputeLimits implements ValueLimits {
  /** A MaxCompute table has at most 1,200 columns, and the log has each source column twice. */
  private static final int MAX_COLUMNS = 590;

  private static final int MAX_SCALE = 18;
  private static final Pattern COLUMN_NAME = Pattern.compile("[\\w\\p{IsHan}]+");

  private final ZoneId zone;

  public MaxComputeLimits(ZoneId zone) {
    this.zone = zone;
  }

  /** Returns the table, or throws {@link IllegalArgumentException} with the reason. */
  public static Table check(Table table) {
    if (table.columns().size() > MAX_COLUMNS) {
      throw new IllegalArgumentException(
          "on MaxCompute a table has up to "
              + MAX_COLUMNS
              + " columns. Leave some out with ignore-columns");
    }
    for (Column column : table.columns()) {
      ColumnType.Kind kind = column.type().kind();
      if (!COLUMN_NAME.matcher(column.name()).matches()) {
        throw new IllegalArgumentException(
            "on MaxCompute a column's name has ASCII or Chinese letters. Rename "
                + column.name()
                + ", and give its old name as its source");
      }
      if (column.type().scale() > MAX_SCALE) {
        throw new IllegalArgumentException(
            column.name()
                + " has more than MaxCompute's "
                + MAX_SCALE
                + " decimal places. Use fewer, or string");
      }
      if (table.key().contains(column)
          && (kind == ColumnType.Kind.FLOAT || kind == ColumnType.Kind.DOUBLE)) {
        throw new IllegalArgumentException(
            "MaxCompute compares floating-point numbers to about 15 digits, so "
                + column.name()
                + " cannot be in the key. Make it a decimal");
      }
    }
    return table;
  }

  @Override
  public Optional<String> refusal(Object value) {
    if (value instanceof Long number && number == Long.MIN_VALUE) {
      return Optional.of("is below MaxCompute's BIGINT. Use decimal(19,0)");
    }
    if (value instanceof LocalDateTime time && zone.getRules().getValidOffsets(time).isEmpty()) {
      return Optional.of(
          "was skipped by the clocks of warehouse.timezone, "
              + zone
              + ", so MaxCompute cannot show it");
    }
    return Optional.empty();
  }
}
