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

  /** Fails if what is stored under this name cannot be read exactly with these columns and key. */
  void verify(StoredTable table);

  /** What the first statement on the table will alter in it to fit the settings, if anything. */
  Optional<String> pendingChange(StoredTable table);

  /** The table's partitions, each with a version that changes whenever its rows may have. */
  NavigableMap<Day, String> partitions(StoredTable table);

  /** Adds rows to one partition. After a failure they may or may not be there: send them again. */
  void append(Partition partition, Iterable<@Nullable Object[]> rows);

  Session openSession();

  /**
   * Ends whatever an earlier writer of this source table left running, and clears away what it left
   * behind. The caller must be the table's only writer.
   */
  void recover(String table);

  /**
   * Drops a partition, unless its version is no longer the given one. After a failure it is wholly
   * there or wholly gone. The caller must hold the table.
   *
   * @return whether it was dropped
   */
  boolean drop(Partition partition, String version, Runnable fence);

  /** What a query would be billed for. Empty where queries cost nothing. */
  Optional<Cost> estimate(Sql query);

  /** After how many days without a change the warehouse itself drops a partition, if it does. */
  OptionalLong lifecycleDays(StoredTable table);

  /** Drops a {@linkplain StoredTable#isTemporary temporary} table, and refuses any other. */
  void dropTemporary(StoredTable table);

  @Override
  void close();
}
