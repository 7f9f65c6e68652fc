package dev.rollforward.model;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One table in the warehouse, partitioned by day. A log has no key.
 *
 * @param owner the source table that it belongs to
 * @param adoption the user's table that is read in its place, if any
 */
public record StoredTable(
    String owner,
    String name,
    List<Column> columns,
    List<Column> key,
    @Nullable Adoption adoption) {

  public Partition on(Day day) {
    return new Partition(this, day);
  }

  public boolean isLog() {
    return key.isEmpty();
  }

  /** Whether it lasts only as long as one self-test. */
  public boolean isTemporary() {
    return owner.startsWith(Table.TEMPORARY_PREFIX);
  }

  /** The name that the warehouse knows it by. */
  public String physicalName() {
    return adoption == null ? name : adoption.table();
  }

  /** {@code ds}, with underscores added while the table has a column of its own by that name. */
  public String partitionColumn() {
    List<String> taken = columns.stream().map(Column::foldedName).toList();
    String candidate = "ds";
    while (taken.contains(candidate)) {
      candidate += "_";
    }
    return candidate;
  }
}
