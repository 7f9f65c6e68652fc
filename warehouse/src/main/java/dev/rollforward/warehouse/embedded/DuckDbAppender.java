package dev.rollforward.warehouse.embedded;

import dev.rollforward.model.Column;
import dev.rollforward.model.ColumnType;
import dev.rollforward.warehouse.ValueText;
import dev.rollforward.warehouse.WarehouseException;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoField;
import java.util.List;
import org.duckdb.DuckDBAppender;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows through DuckDB's Appender. Each batch is committed by itself, because an open
 * transaction keeps memory for every batch that DuckDB cannot spill.
 */
final class DuckDbAppender {
  private static final int NANOS_PER_MICROSECOND = 1000;

  private final DuckDBAppender appender;
  private final List<Column> columns;

  DuckDbAppender(DuckDBAppender appender, List<Column> columns) {
    this.appender = appender;
    this.columns = columns;
  }

  /**
   * Stores the rows at once, because the Appender would keep 2,048 of them, whatever their size.
   */
  void write(List<@Nullable Object[]> rows) {
    try {
      for (@Nullable Object[] row : rows) {
        appender.beginRow();
        for (int i = 0; i < row.length; i++) {
          append(columns.get(i).type(), row[i]);
        }
        appender.endRow();
      }
      appender.flush();
    } catch (SQLException e) {
      throw DuckDbConnection.failure("store rows", e);
    }
  }

  private DuckDBAppender append(ColumnType type, @Nullable Object value) throws SQLException {
    if (value == null) {
      return appender.appendNull();
    }
    return switch (type.kind()) {
      case TINYINT -> appender.append(((Long) value).byteValue());
      case SMALLINT -> appender.append(((Long) value).shortValue());
      case INT -> appender.append(((Long) value).intValue());
      case BIGINT -> appender.append(((Long) value).longValue());
      case FLOAT -> appender.append(((Float) value).floatValue());
      case DOUBLE -> appender.append(((Double) value).doubleValue());
      case DECIMAL -> appender.append((BigDecimal) value);
      case BOOLEAN -> appender.append(((Boolean) value).booleanValue());
      case STRING, CHAR -> appender.append((String) value);
      case BINARY -> appender.append((byte[]) value);
      case DATE -> appender.append((LocalDate) value);
      case TIMESTAMP -> appender.append(inMicroseconds((LocalDateTime) value));
    };
  }

  private static LocalDateTime inMicroseconds(LocalDateTime time) {
    if (time.get(ChronoField.NANO_OF_SECOND) % NANOS_PER_MICROSECOND != 0) {
      throw new WarehouseException(
          "Cannot write "
              + ValueText.of(time)
              + " to Parquet: it is finer than a microsecond. Use csv or jsonl.");
    }
    return time;
  }

  void close() {
    DuckDbConnection.attempt("store rows", appender::close);
  }
}
