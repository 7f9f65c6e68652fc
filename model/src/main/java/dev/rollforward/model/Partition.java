package dev.rollforward.model;

/** One day of one stored table. */
public record Partition(StoredTable table, Day day) {
  @Override
  public String toString() {
    return table.physicalName() + "/ds=" + day;
  }
}
