package dev.rollforward.warehouse.maxcompute;

import dev.rollforward.model.Adoption;
import dev.rollforward.model.Column;
import dev.rollforward.model.ColumnType;
import dev.rollforward.model.StoredTable;
import dev.rollforward.warehouse.UnusableTableException;
import dev.rollforward.warehouse.WarehouseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Checks that an adopted table can be read with the settings' columns without changing any value.
 */
record AdoptedTableSchema(StoredTable table, Adoption adoption) {
  private static final Pattern DECIMAL = Pattern.compile("DECIMAL\\((\\d+),(\\d+)\\)");
  private static final int MAX_PRECISION = 38;

  WarehouseException missing() {
    return refusal(List.of("the project has no such table"));
  }

  void verify(TableDescription found) {
    List<String> problems = new ArrayList<>();
    List<String> dayColumns = adoption.dayColumns();
    Set<String> partitionColumns = found.partitionColumns().keySet();
    if (dayColumns.isEmpty() && !partitionColumns.isEmpty()) {
      problems.add(
          "it is partitioned by " + partitionColumns + ", so set partition in the place of ds");
    } else if (!dayColumns.isEmpty() && partitionColumns.isEmpty()) {
      problems.add(
          table.isLog()
              ? "it has no partitions, and a log needs one for each day"
              : "it has no partitions, so set ds to the day that it holds");
    } else if (!dayColumns.stream()
        .map(column -> found.partitionColumns().get(column.toLowerCase(Locale.ROOT)))
        .allMatch("STRING"::equals)) {
      problems.add(
          "it has no STRING partition column %s. Set partition to one of %s"
              .formatted(String.join(", ", dayColumns), partitionColumns));
    }
    if (adoption.dts()
        && !found.columns().keySet().containsAll(List.of("before_flag", "after_flag"))) {
      problems.add("it lacks DTS's before_flag or after_flag");
    }
    for (Column column : table.columns()) {
      String name = adoption.columns().get(column.foldedName());
      if (name != null) {
        String type = found.columns().get(name.toLowerCase(Locale.ROOT));
        if (type == null) {
          problems.add("it has no column " + name);
        } else if (!fits(type, column)) {
          problems.add(
              "its column %s is %s, which %s does not hold exactly"
                  .formatted(name, type, column.type()));
        }
      }
    }
    if (!problems.isEmpty()) {
      problems.add("its columns are: " + String.join(", ", found.columns().keySet()));
      throw refusal(problems);
    }
  }

  private boolean fits(String theirs, Column ours) {
    if (adoption.dts() && Set.of("record_id", "readtime").contains(ours.name())) {
      return theirs.equals("BIGINT") || theirs.equals("STRING");
    }
    boolean isTime = theirs.equals("DATETIME") || theirs.equals("TIMESTAMP");
    if (theirs.equals("STRING") || theirs.equals("VARCHAR")) {
      return ours.type().isText();
    }
    if (isTime) {
      return ours.type().kind() == ColumnType.Kind.TIMESTAMP
          || (table.isLog() && ours.name().equals("readtime"));
    }
    Matcher decimal = DECIMAL.matcher(theirs);
    if (decimal.matches()) {
      // MaxCompute's old DECIMAL has more than 38 digits. A value that needs them fails its
      // statement.
      int precision = Math.min(Integer.parseInt(decimal.group(1)), MAX_PRECISION);
      int scale = Integer.parseInt(decimal.group(2));
      return new ColumnType(ColumnType.Kind.DECIMAL, precision, scale).fitsIn(ours.type());
    }
    boolean isInteger = Set.of("TINYINT", "SMALLINT", "INT", "BIGINT").contains(theirs);
    return theirs.equals(OwnTableSchema.typeName(ours.type()))
        || (isInteger && ColumnType.parse(theirs).fitsIn(ours.type()));
  }

  private WarehouseException refusal(List<String> problems) {
    return new UnusableTableException(
        "Cannot adopt %s:\n  %s\nNothing was changed. Make tables.%s.columns and %s agree with it."
            .formatted(
                adoption.table(),
                String.join("\n  ", problems),
                table.owner(),
                table.adoptionSetting()));
  }
}
