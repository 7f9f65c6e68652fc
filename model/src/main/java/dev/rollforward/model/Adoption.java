package dev.rollforward.model;

import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A table of the user's own that is read in the place of one of ours, and never written.
 *
 * @param dayColumns its partition column that holds the day, or those of the year, the month and
 *     the day
 * @param onlyDay the day that it stands for, if it has no partitions
 * @param columns its name for each of our columns that it has, by our folded name
 * @param dumpFinished for a base: when the copy finished, if the source was changing meanwhile
 * @param dts for a log: whether it is DTS's, in which an update is two rows and times are seconds
 */
public record Adoption(
    String table,
    List<String> dayColumns,
    @Nullable Day onlyDay,
    SortedMap<String, String> columns,
    @Nullable Instant dumpFinished,
    boolean dts) {

  public Adoption {
    Names.checkForeignTable(table);
    if (dayColumns.isEmpty() == (onlyDay == null)) {
      throw new IllegalArgumentException(
          "give either its partition column or its one day, but not both");
    }
    if (dayColumns.size() == 2 || dayColumns.size() > 3) {
      throw new IllegalArgumentException(
          "partition is the column of the day, or a list of those of the year, the month and the"
              + " day");
    }
    dayColumns.forEach(Names::checkColumnCharacters);
    columns.values().forEach(Names::checkColumnCharacters);
    columns = Collections.unmodifiableSortedMap(new TreeMap<>(columns));
  }

  /** Everything about it that decides rows or checks. */
  public String fingerprint() {
    return Fingerprint.of(
        List.of(
            table,
            dayColumns,
            dts,
            Objects.toString(onlyDay),
            columns,
            Objects.toString(dumpFinished)));
  }
}
