package dev.rollforward.warehouse.embedded;

import static java.util.Objects.requireNonNull;

import dev.rollforward.model.Column;
import dev.rollforward.sql.ParquetStatements;
import dev.rollforward.sql.Sql;
import dev.rollforward.warehouse.Row;
import dev.rollforward.warehouse.RowWriter;
import dev.rollforward.warehouse.WarehouseException;
import java.sql.Blob;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.duckdb.DuckDBConnection;
import org.jspecify.annotations.Nullable;

/** Runs statements on DuckDB, and converts its values and errors to ours. */
final class DuckDbConnection implements AutoCloseable {
  private static final String OUT_OF_MEMORY = "Out of Memory";

  private final DuckDBConnection connection;
  private final int threads;

  DuckDbConnection(DuckDBConnection connection, int threads) {
    this.connection = connection;
    this.threads = threads;
  }

  /**
   * Runs work that is safe to repeat. If memory runs out, it runs the work again on one thread.
   * That needs less memory, because each thread keeps a part of a join that cannot spill to disk.
   */
  <T> T withinMemory(Supplier<T> work) {
    try {
      return work.get();
    } catch (WarehouseException e) {
      if (threads == 1 || !requireNonNull(e.getMessage()).contains(OUT_OF_MEMORY)) {
        throw e;
      }
    }
    execute(ParquetStatements.setThreads(1));
    try {
      return work.get();
    } finally {
      execute(ParquetStatements.setThreads(threads));
    }
  }

  void execute(Sql sql) {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql.text());
    } catch (SQLException e) {
      throw failure("run " + sql.template(), e);
    }
  }

  /** Returns the number of rows that the statement wrote. */
  long update(Sql sql) {
    try (Statement statement = connection.createStatement()) {
      return statement.executeLargeUpdate(sql.text());
    } catch (SQLException e) {
      throw failure("run " + sql.template(), e);
    }
  }

  void query(Sql sql, Consumer<Row> eachRow) {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql.text())) {
      ResultSetMetaData description = result.getMetaData();
      List<String> labels = new ArrayList<>();
      int[] types = new int[description.getColumnCount()];
      for (int i = 0; i < types.length; i++) {
        labels.add(description.getColumnLabel(i + 1));
        types[i] = description.getColumnType(i + 1);
      }
      while (result.next()) {
        @Nullable Object[] values = new Object[types.length];
        for (int i = 0; i < types.length; i++) {
          values[i] = value(result, i + 1, types[i]);
        }
        eachRow.accept(new Row(labels, values));
      }
    } catch (SQLException e) {
      throw failure("run " + sql.template(), e);
    }
  }

  /**
   * Starts a transaction that is never committed, for temporary tables. Without it the Appender
   * commits every 2,048 rows.
   */
  void begin() {
    try (Statement first = connection.createStatement()) {
      connection.setAutoCommit(false);
      first.execute("SELECT 1");
    } catch (SQLException e) {
      throw failure("begin a transaction", e);
    }
  }

  RowWriter appendTo(String scratchTable, List<Column> columns) {
    try {
      return new DuckDbAppender(connection.createAppender("temp", "main", scratchTable), columns);
    } catch (SQLException e) {
      throw failure("write to " + scratchTable, e);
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

  interface Step {
    void run() throws SQLException;
  }

  static void attempt(String action, Step step) {
    try {
      step.run();
    } catch (SQLException e) {
      throw failure(action, e);
    }
  }

  static WarehouseException failure(String action, SQLException cause) {
    String message = Objects.toString(cause.getMessage(), cause.toString());
    int ownError = message.lastIndexOf("\nError: ");
    String reason =
        (ownError < 0 ? message : message.substring(ownError + "\nError: ".length()))
            .lines()
            .findFirst()
            .orElse("");
    String remedy =
        message.contains(OUT_OF_MEMORY) ? "\nRaise warehouse.memory-limit in the settings." : "";
    if (message.contains("No space left") || message.contains("Could not write")) {
      remedy = "\nCheck the disk's free space, then try again.";
    }
    return new WarehouseException("Cannot " + action + ": " + reason + remedy, cause);
  }

  @Override
  public void close() {
    attempt("close DuckDB's connection", connection::close);
  }
}
