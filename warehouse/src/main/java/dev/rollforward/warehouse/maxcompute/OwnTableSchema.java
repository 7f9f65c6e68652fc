package dev.rollforward.warehouse.maxcompute;

import static dev.rollforward.warehouse.WarehouseException.settingsDoNotFit;

import dev.rollforward.model.Column;
import dev.rollforward.model.ColumnType;
import dev.rollforward.model.Fingerprint;
import dev.rollforward.model.StoredTable;
import dev.rollforward.warehouse.UnusableTableException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The schema that one of our own tables must have. The table's comment marks it as ours, and holds
 * the format version, the zone of its timestamps and a fingerprint of its key.
 */
record OwnTableSchema(StoredTable table, ZoneId zone) {
  private static final String MARK = "Managed by rollforward.";
  private static final String FORMAT = "1";
  private static final Pattern COMMENT =
      Pattern.compile(Pattern.quote(MARK) + " format=(\\S+) zone=(\\S+) shape=(\\S+).*");

  static String typeName(ColumnType type) {
    return type.isText() ? "STRING" : type.toString().toUpperCase(Locale.ROOT);
  }

  String comment() {
    return "%s format=%s zone=%s shape=%s".formatted(MARK, FORMAT, zone.getId(), fingerprint());
  }

  /**
   * Returns how the table must change to fit the settings. Fails if that would alter a stored
   * value.
   */
  TableChange verify(TableDescription found) {
    Matcher comment = COMMENT.matcher(found.comment());
    if (!comment.matches()) {
      throw new UnusableTableException(
          "Cannot use %s: a table of that name exists, and rollforward did not make it.\nNothing was changed. Adopt it with tables.%s.existing-log or existing-base if it is one of those. Otherwise give %s another name in the settings."
              .formatted(table.name(), table.owner(), table.owner()));
    }
    if (!comment.group(1).equals(FORMAT)) {
      throw new UnusableTableException(
          "Cannot use %s: it has format %s, and this rollforward reads format %s.\nNothing was changed. Use the newer rollforward that wrote it."
              .formatted(table.name(), comment.group(1), FORMAT));
    }
    if (!comment.group(3).equals(fingerprint())) {
      throw settingsDoNotFit(table, "it was made with another key");
    }
    boolean hasTimestamps =
        table.columns().stream()
            .anyMatch(column -> column.type().kind() == ColumnType.Kind.TIMESTAMP);
    if (hasTimestamps && !comment.group(2).equals(zone.getId())) {
      throw settingsDoNotFit(
          table,
          "its timestamps are wall times of %s, and warehouse.timezone is %s"
              .formatted(comment.group(2), zone));
    }
    return changeFrom(found);
  }

  private TableChange changeFrom(TableDescription found) {
    Map<String, String> unmatched = new LinkedHashMap<>(found.columns());
    TableChange change = new TableChange(new ArrayList<>(), new ArrayList<>());
    for (Column column : table.columns()) {
      String stored = unmatched.remove(column.foldedName());
      if (stored == null) {
        change.added().add(column);
      } else if (isWidened(
          column, found.charColumns().contains(column.foldedName()) ? "char" : stored)) {
        change.widened().add(column);
      }
    }
    if (!unmatched.isEmpty()) {
      throw settingsDoNotFit(
          table,
          "it holds the column %s, which the settings lack"
              .formatted(unmatched.keySet().iterator().next()));
    }
    if (!found.partitionColumns().containsKey(table.partitionColumn())) {
      throw settingsDoNotFit(
          table,
          "a new column has the name of its partition column. Name it otherwise, with that name as"
              + " its source");
    }
    return change;
  }

  @SuppressWarnings("UnusedException") // The cause blames the settings, which are correct.
  private boolean isWidened(Column column, String stored) {
    if (stored.equalsIgnoreCase(column.type().toString())) {
      return false;
    }
    ColumnType was;
    try {
      was = ColumnType.parse(stored);
    } catch (IllegalArgumentException notOurs) {
      throw settingsDoNotFit(
          table, "its column %s was changed to %s".formatted(column.name(), stored));
    }
    if (!was.fitsIn(column.type())) {
      throw settingsDoNotFit(
          table,
          "its column %s is %s, and %s does not hold every such value"
              .formatted(column.name(), was, column.type()));
    }
    // The float 0.1 would become 0.10000000149, and a date's midnight depends on who reads it.
    if (was.kind() == ColumnType.Kind.FLOAT || was.kind() == ColumnType.Kind.DATE) {
      throw settingsDoNotFit(
          table,
          "its column %s is %s, and MaxCompute would alter its values in making it %s"
              .formatted(column.name(), was, column.type()));
    }
    return true;
  }

  private String fingerprint() {
    return Fingerprint.of(table.key().stream().map(Column::foldedName).sorted().toList());
  }
}
