package dev.rollforward.warehouse.embedded;

import dev.rollforward.model.Column;
import dev.rollforward.model.Day;
import dev.rollforward.model.Partition;
import dev.rollforward.model.StoredTable;
import dev.rollforward.model.Table;
import dev.rollforward.sql.Dialect;
import dev.rollforward.sql.ParquetStatements;
import dev.rollforward.sql.Sql;
import dev.rollforward.warehouse.Cost;
import dev.rollforward.warehouse.Session;
import dev.rollforward.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * An in-memory DuckDB over immutable Parquet files. Any number of processes can open one folder at
 * the same time. DuckDB itself starts only when a statement needs it.
 */
public final class EmbeddedWarehouse implements Warehouse {
  private final WorkFolder work;
  private final PartitionStore store;
  private final Definitions definitions;
  private final DuckDb engine;
  private final RowFeed feed = new RowFeed();
  // Appends have their own DuckDB with no worker threads. In a shared DuckDB a worker could take
  // the statement's only task, and the calling thread would then busy-wait for it.
  private final DuckDb appendEngine;

  private EmbeddedWarehouse(Path folder, EngineLimits limits) throws IOException {
    FolderLock.holding(folder, () -> StorageFormat.checkOrCreate(folder));
    this.work = FolderLock.holding(folder, () -> WorkFolder.claim(folder.resolve(".work")));
    this.store = new PartitionStore(folder, work);
    this.definitions = new Definitions(folder.resolve(".definitions"), work);
    this.engine = new DuckDb(limits, work.newPath(), null);
    this.appendEngine = new DuckDb(new EngineLimits(limits.memoryBytes(), 1), work.newPath(), feed);
  }

  /**
   * Creates the folder if it is missing, and removes the files that killed processes left in it.
   */
  public static EmbeddedWarehouse open(Path folder, EngineLimits limits) {
    return Disk.attempt(
        "open the warehouse in " + folder,
        () -> new EmbeddedWarehouse(Files.createDirectories(folder).toRealPath(), limits));
  }

  /** Reads and writes users' Parquet files on this warehouse's engine. */
  public ParquetFiles parquetFiles() {
    return new ParquetFiles(engine, work);
  }

  @Override
  public Dialect dialect() {
    return Dialect.DUCKDB;
  }

  @Override
  public void verify(StoredTable table) {
    definitions.verify(table);
  }

  /** Nothing is ever altered: old files stay as they are, and are read with the current columns. */
  @Override
  public Optional<String> pendingChange(StoredTable table) {
    return Optional.empty();
  }

  @Override
  public NavigableMap<Day, String> partitions(StoredTable table) {
    return store.versions(table);
  }

  /** Each batch of rows becomes one file. */
  @Override
  public void append(Partition partition, Iterable<@Nullable Object[]> rows) {
    Path file = work.newPath();
    List<Column> columns = partition.table().columns();
    try (DuckDbConnection connection = appendEngine.connect()) {
      feed.offer(
          columns,
          rows,
          ticket ->
              connection.execute(ParquetStatements.writeFedRows(ticket, columns, file.toString())));
    }
    store.add(partition, file, definitions.newFileName(partition.table()));
    new Compactor(store, appendEngine, work).compact(partition);
  }

  @Override
  public Session openSession() {
    return new EmbeddedSession(engine.connect(), store, definitions, work);
  }

  /** No statement outlives its process here, so only files have to be removed. */
  @Override
  public void recover(String table) {
    Table.storedNames(table).forEach(store::sweep);
  }

  @Override
  public boolean drop(Partition partition, String version, Runnable fence) {
    return store.drop(partition, version, fence);
  }

  @Override
  public Optional<Cost> estimate(Sql query) {
    return Optional.empty();
  }

  @Override
  public OptionalLong lifecycleDays(StoredTable table) {
    return OptionalLong.empty();
  }

  @Override
  public void dropTemporary(StoredTable table) {
    if (!table.isTemporary()) {
      throw new IllegalArgumentException(table.name() + " is not temporary");
    }
    store.drop(table);
    definitions.drop(table);
  }

  @Override
  public void close() {
    try (appendEngine) {
      engine.close();
    } finally {
      work.close();
    }
  }
}
