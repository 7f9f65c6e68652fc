package dev.rollforward.warehouse;

import dev.rollforward.model.ColumnType;
import dev.rollforward.model.Day;
import dev.rollforward.model.Partition;
import dev.rollforward.model.StoredTable;
import dev.rollforward.sql.Dialect;
import dev.rollforward.sql.Sql;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/**
 * Runs SQL and stores rows. Every failure is a {@link WarehouseException}.
 *
 * <p>Values are of the classes that {@link ColumnType.Kind} lists.
 */
public interface Warehouse extends AutoCloseable {
  Dialect dialect();

  /** Fails if the stored table cannot be read exactly with these columns and this key. */
  void verify(StoredTable table);

  /**
   * Describes how the next statement will alter the table to fit the settings. Empty if it fits
   * already.
   */
  Optional<String> pendingChange(StoredTable table);

  /**
   * Returns the version of each partition. A version changes whenever the partition's rows may have
   * changed.
   */
  NavigableMap<Day, String> partitions(StoredTable table);

  /** Adds rows to one partition. After a failure they may or may not be there: send them again. */
  void append(Partition partition, Iterable<@Nullable Object[]> rows);

  Session openSession();

  /**
   * Stops the statements that an earlier writer of this source table left running, and removes its
   * leftover files and scratch tables. The caller must hold the table's lease.
   */
  void recover(String table);

  /**
   * Drops a partition, unless its version has changed. After a failure the partition is either
   * complete or gone. The caller must hold the table's lease.
   *
   * @return whether the partition was dropped
   */
  boolean drop(Partition partition, String version, Runnable fence);

  /** Estimates what a query would be billed for. Empty if queries are free. */
  Optional<Cost> estimate(Sql query);

  /**
   * Returns the number of days after which the warehouse itself drops an unchanged partition. Empty
   * if it never does.
   */
  OptionalLong lifecycleDays(StoredTable table);

  /** Drops a {@linkplain StoredTable#isTemporary temporary} table, and refuses any other. */
  void dropTemporary(StoredTable table);

  @Override
  void close();
}
