package dev.rollforward.warehouse.embedded;

import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Properties;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;

/** One in-memory DuckDB, started on first use. All its connections share the limits. */
final class DuckDb implements AutoCloseable {
  private final EngineLimits limits;
  private final MemoryLimit memory;
  private final Path spillFolder;
  private final @Nullable RowFeed feed;
  private @Nullable DuckDBConnection database;

  DuckDb(EngineLimits limits, Path spillFolder, @Nullable RowFeed feed) {
    this.feed = feed;
    this.limits = limits;
    this.memory = new MemoryLimit(limits);
    this.spillFolder = spillFolder;
  }

  synchronized DuckDbConnection connect() {
    try {
      if (database == null) {
        database =
            new DuckDBDriver().connect("jdbc:duckdb:", settings()).unwrap(DuckDBConnection.class);
        if (feed != null) {
          feed.registerIn(database);
        }
      }
      return new DuckDbConnection(database.duplicate(), limits.threads(), memory);
    } catch (SQLException e) {
      throw DuckDbConnection.failure("start DuckDB", e);
    }
  }

  private Properties settings() {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    settings.setProperty("memory_limit", limits.memoryBytes() + "B");
    settings.setProperty("threads", Integer.toString(limits.threads()));
    settings.setProperty("temp_directory", spillFolder.toString());
    // Without this, DuckDB cannot limit row groups in bytes, and wide rows would exhaust the
    // memory.
    settings.setProperty("preserve_insertion_order", "false");
    return settings;
  }

  @Override
  public synchronized void close() {
    if (database != null) {
      DuckDbConnection.attempt("stop DuckDB", database::close);
    }
  }
}
