package dev.rollforward.warehouse;

import dev.rollforward.model.Column;
import dev.rollforward.model.Partition;
import dev.rollforward.sql.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A sequence of statements on one thread. Closing it drops the scratch tables that they made. */
public interface Session extends AutoCloseable {
  void createScratch(Sql statement);

  /** Adds rows to a scratch table. They are all there once the writer has finished. */
  RowWriter fill(String scratchTable, List<Column> columns);

  /** Streams a query's rows, however many there are. */
  void query(Sql query, Consumer<Row> eachRow);

  /**
   * Replaces a partition in one step. After a failure it is wholly as before or wholly new.
   *
   * @param fence runs at the last moment before the step, and stops it by throwing
   * @return the partition's new version
   */
  String overwrite(Partition target, Sql statement, Runnable fence);

  /** As {@link #overwrite}, with the rows of another partition that has the same columns. */
  String copy(Partition source, Partition target, Runnable fence);

  /**
   * This session, for work on some keys of a snapshot. There the snapshot may show only part of its
   * rows, among them all with those keys, and {@link #overwrite} adds the others unchanged. It ends
   * with this session, and is not closed itself.
   *
   * @param keys a query of scratch tables with a column {@code <name>_key} for each of the key's
   */
  default Session near(Partition snapshot, Sql keys) {
    return this;
  }

  /** For small results. */
  default List<Row> rows(Sql query) {
    List<Row> rows = new ArrayList<>();
    query(query, rows::add);
    return rows;
  }

  /** For a query that always has one row. */
  default Row row(Sql query) {
    List<Row> rows = rows(query);
    if (rows.size() != 1) {
      throw new WarehouseException(
          "Cannot read the result of %s: it has %s rows instead of one."
              .formatted(query.template(), rows.size()));
    }
    return rows.get(0);
  }

  @Override
  void close();
}
