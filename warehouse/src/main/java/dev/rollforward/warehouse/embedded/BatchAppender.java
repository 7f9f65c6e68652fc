package dev.rollforward.warehouse.embedded;

import dev.rollforward.model.Column;
import dev.rollforward.model.Partition;
import dev.rollforward.sql.ParquetStatements;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Appends each batch of rows to its partition as one file.
 *
 * <p>It has its own DuckDB with no worker threads. In a shared DuckDB a worker could take the
 * statement's only task, and the calling thread would then busy-wait for it.
 */
final class BatchAppender implements AutoCloseable {
  private final RowFeed feed = new RowFeed();
  private final PartitionStore store;
  private final Definitions definitions;
  private final WorkFolder work;
  private final DuckDb engine;
  private final Compactor compactor;

  BatchAppender(
      PartitionStore store, Definitions definitions, WorkFolder work, EngineLimits limits) {
    this.store = store;
    this.definitions = definitions;
    this.work = work;
    this.engine = new DuckDb(new EngineLimits(limits.memoryBytes(), 1), work.newPath(), feed);
    this.compactor = new Compactor(store, engine, work);
  }

  void add(Partition partition, Iterable<@Nullable Object[]> rows) {
    Path file = work.newPath();
    List<Column> columns = partition.table().columns();
    try (DuckDbConnection connection = engine.connect()) {
      feed.offer(
          columns,
          rows,
          ticket ->
              connection.execute(ParquetStatements.writeFedRows(ticket, columns, file.toString())));
    }
    store.add(partition, file, definitions.newFileName(partition.table()));
    compactor.compact(partition);
  }

  @Override
  public void close() {
    engine.close();
  }
}
