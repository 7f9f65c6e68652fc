package dev.rollforward.warehouse.embedded;

import dev.rollforward.warehouse.Row;
import java.lang.reflect.Method;
import java.sql.Blob;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.duckdb.DuckDBChunkedResult;
import org.duckdb.DuckDBDataChunkReader;
import org.duckdb.DuckDBPreparedStatement;
import org.duckdb.DuckDBReadableVector;
import org.jspecify.annotations.Nullable;

/**
 * Reads a query's rows from DuckDB.
 *
 * <p>A result is streamed from DuckDB's chunks if its types allow that. A query that passes a whole
 * table must keep to those types, because any other result is held in memory. A streaming JDBC
 * result set would not do: it copies 2,048 rows of any size to the heap at once, and it ends
 * without an error if the query fails after its first rows.
 */
final class DuckDbRows {
  private static final Set<String> CHUNK_TYPES = Set.of("VARCHAR", "BIGINT", "FLOAT", "DOUBLE");

  private DuckDbRows() {}

  static void read(DuckDBPreparedStatement query, Consumer<Row> eachRow) throws SQLException {
    ResultSetMetaData description = query.getMetaData();
    List<String> labels = new ArrayList<>();
    List<String> types = new ArrayList<>();
    for (int i = 1; i <= description.getColumnCount(); i++) {
      labels.add(description.getColumnLabel(i));
      types.add(description.getColumnTypeName(i));
    }
    Consumer<@Nullable Object[]> eachValues = values -> eachRow.accept(new Row(labels, values));
    if (CHUNK_TYPES.containsAll(types)) {
      readChunks(query, eachValues);
    } else {
      readResultSet(query, eachValues);
    }
  }

  private static void readChunks(
      DuckDBPreparedStatement query, Consumer<@Nullable Object[]> eachRow) throws SQLException {
    try (DuckDBChunkedResult result = query.query()) {
      DuckDBReadableVector[] columns = new DuckDBReadableVector[(int) result.columnCount()];
      while (result.nextChunk()) {
        DuckDBDataChunkReader chunk = result.chunk();
        Arrays.setAll(columns, chunk::vector);
        for (long row = 0; row < chunk.rowCount(); row++) {
          @Nullable Object[] values = new Object[columns.length];
          for (int i = 0; i < columns.length; i++) {
            values[i] = columns[i].isNull(row) ? null : value(columns[i], row);
          }
          eachRow.accept(values);
        }
      }
      requireComplete(result);
    }
  }

  private static Object value(DuckDBReadableVector column, long row) {
    return switch (column.getType()) {
      case BIGINT -> column.getLong(row);
      case FLOAT -> column.getFloat(row);
      case DOUBLE -> column.getDouble(row);
      default -> column.getString(row);
    };
  }

  /**
   * If a query fails after its first rows, the driver ends the result as if it were complete. The
   * only method that reports the error is not public.
   */
  private static void requireComplete(DuckDBChunkedResult result) throws SQLException {
    try {
      Method checkError = DuckDBChunkedResult.class.getDeclaredMethod("checkError");
      checkError.setAccessible(true);
      checkError.invoke(result);
    } catch (ReflectiveOperationException e) {
      throw e.getCause() instanceof SQLException error ? error : new SQLException(e);
    }
  }

  private static void readResultSet(
      DuckDBPreparedStatement query, Consumer<@Nullable Object[]> eachRow) throws SQLException {
    try (ResultSet result = query.executeQuery()) {
      ResultSetMetaData description = result.getMetaData();
      int[] types = new int[description.getColumnCount()];
      for (int i = 0; i < types.length; i++) {
        types[i] = description.getColumnType(i + 1);
      }
      while (result.next()) {
        @Nullable Object[] values = new Object[types.length];
        for (int i = 0; i < types.length; i++) {
          values[i] = value(result, i + 1, types[i]);
        }
        eachRow.accept(values);
      }
    }
  }

  private static @Nullable Object value(ResultSet result, int column, int type)
      throws SQLException {
    // The other ways to read a time go through the machine's zone or the Julian calendar.
    Object value =
        type == Types.TIMESTAMP
            ? result.getObject(column, LocalDateTime.class)
            : result.getObject(column);
    if (value instanceof Blob) {
      return result.getBytes(column);
    }
    if (value instanceof Byte || value instanceof Short || value instanceof Integer) {
      return ((Number) value).longValue();
    }
    return value;
  }
}
