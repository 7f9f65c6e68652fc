package dev.rollforward.benchmark;

import dev.rollforward.merge.MergeRules;
import dev.rollforward.merge.NullMeaning;
import dev.rollforward.model.BusinessCalendar;
import dev.rollforward.model.Column;
import dev.rollforward.model.ColumnType;
import dev.rollforward.model.Day;
import dev.rollforward.model.Table;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;

/**
 * A table and one day of its changes: 20% inserts, 10% deletes and 70% updates.
 *
 * @param hotShare the share of the keys, newest first, that the updates and deletes touch
 * @param partial whether each update sends only one column, and 1% of the changes are key changes
 */
public record Workload(int columns, long rows, long changes, double hotShare, boolean partial) {
  public static final Day LOAD_DAY = Day.parse("20161205");
  public static final Day DAY = LOAD_DAY.next();
  private static final List<String> TYPES =
      List.of(
          "bigint", "bigint", "string", "decimal(12,2)", "timestamp", "int", "string", "double");

  public Table table(String name) {
    List<Column> all =
        IntStream.range(0, columns)
            .mapToObj(
                index ->
                    index == 0
                        ? new Column("oid", ColumnType.BIGINT)
                        : new Column(
                            "c" + index, ColumnType.parse(TYPES.get((index - 1) % TYPES.size()))))
            .toList();
    return new Table(name, all, all.subList(0, 1));
  }

  public static MergeRules rules(Table table) {
    return new MergeRules(
        table,
        new BusinessCalendar(ZoneOffset.UTC, ZoneOffset.UTC),
        NullMeaning.UNSTATED,
        List.of(),
        Duration.ofHours(2),
        true);
  }

  Workload withPartialUpdates() {
    return new Workload(columns, rows, changes, hotShare, true);
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "%,d rows, %s columns, %,d changes %s",
        rows,
        columns,
        changes,
        hotShare < 1
            ? "in the newest " + Math.round(100 * hotShare) + "% of keys"
            : "spread evenly");
  }
}
