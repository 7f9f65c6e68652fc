package dev.rollforward.warehouse.embedded;

import dev.rollforward.model.Column;
import dev.rollforward.model.ColumnType;
import dev.rollforward.warehouse.ValueText;
import dev.rollforward.warehouse.WarehouseException;
import java.math.BigDecimal;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/**
 * Writes rows to a temporary table through DuckDB's Appender, in one transaction. Without that, the
 * Appender would commit every 2,048 rows, which takes longer than writing them.
 */
final class DuckDbAppender {
  private final DuckDBConnection connection;
  private final DuckDBAppender appender;
  private final List<Column> columns;
  private boolean isInTransaction;

  DuckDbAppender(DuckDBConnection connection, String table, List<Column> columns)
      throws SQLException {
    this.connection = connection;
    this.appender = connection.createAppender("temp", "main", table);
    this.columns = columns;
    execute("BEGIN");
    this.isInTransaction = true;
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
    if (!time.equals(time.truncatedTo(ChronoUnit.MICROS))) {
      throw new WarehouseException(
          "Cannot write "
              + ValueText.of(time)
              + " to Parquet: it is finer than a microsecond. Use csv or jsonl.");
    }
    return time;
  }

  void commit() {
    endTransaction("COMMIT");
  }

  /** Rows that were not committed are dropped. */
  void close() {
    try {
      DuckDbConnection.attempt("store rows", appender::close);
    } finally {
      endTransaction("ROLLBACK");
    }
  }

  private void endTransaction(String how) {
    if (isInTransaction) {
      isInTransaction = false;
      DuckDbConnection.attempt("store rows", () -> execute(how));
    }
  }

  private void execute(String command) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(command);
    }
  }
}
