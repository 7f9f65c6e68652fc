package dev.rollforward.ingest;

import static java.util.stream.Collectors.joining;

import dev.rollforward.ingest.formats.ChangeSpellings;
import dev.rollforward.ingest.values.CsvCells;
import dev.rollforward.ingest.values.Notation;
import dev.rollforward.ingest.values.Values;
import dev.rollforward.model.BusinessCalendar;
import dev.rollforward.model.SafeText;
import dev.rollforward.model.Table;
import dev.rollforward.warehouse.ValueLimits;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table as its source names it, and how the source's columns map to ours. */
public final class SourceTable {
  /** The index of a column that the settings leave out on purpose. */
  public static final int IGNORED = -1;

  private final Table table;
  private final String sourceName;
  private final BusinessCalendar calendar;
  private final List<String> sourceColumns;
  private final Map<String, Integer> indexes = new HashMap<>();
  private final List<Integer> keyIndexes;

  private final ValueLimits limits;
  private final List<String> ignoredColumns;
  private Notation notation = Notation.UNSTATED;
  private ChangeSpellings changeSpellings = ChangeSpellings.USUAL;

  /** The source's column names are given in the order of the table's columns. */
  public SourceTable(
      Table table,
      String sourceName,
      BusinessCalendar calendar,
      List<String> sourceColumns,
      List<String> ignoredColumns) {
    this(table, sourceName, calendar, sourceColumns, ignoredColumns, ValueLimits.NONE);
  }

  public SourceTable(
      Table table,
      String sourceName,
      BusinessCalendar calendar,
      List<String> sourceColumns,
      List<String> ignoredColumns,
      ValueLimits limits) {

    this.limits = limits;
    this.ignoredColumns = ignoredColumns;
    this.table = table;
    this.sourceName = sourceName;
    this.calendar = calendar;
    this.sourceColumns = List.copyOf(sourceColumns);
    this.keyIndexes = table.key().stream().map(table.columns()::indexOf).toList();
    for (int i = 0; i < sourceColumns.size(); i++) {
      claim(sourceColumns.get(i), i);
    }
    ignoredColumns.forEach(name -> claim(name, IGNORED));
    // Our own names work too, so that an export can be loaded again.
    for (int i = 0; i < sourceColumns.size(); i++) {
      indexes.putIfAbsent(table.columns().get(i).foldedName(), i);
    }
    // Oracle's spelling, which spares every value a change of case.
    Map.copyOf(indexes)
        .forEach(
            (name, index) -> {
              String upper = name.toUpperCase(Locale.ROOT);
              if (upper.toLowerCase(Locale.ROOT).equals(name)) {
                indexes.put(upper, index);
              }
            });
  }

  /** A copy that reads in these ways. */
  public SourceTable spelt(Notation values, ChangeSpellings changes) {
    SourceTable copy =
        new SourceTable(table, sourceName, calendar, sourceColumns, ignoredColumns, limits);
    copy.notation = values;
    copy.changeSpellings = changes;
    return copy;
  }

  /** A copy in which what a command's options state comes first. */
  public SourceTable with(Notation options) {
    return spelt(options.or(notation), changeSpellings);
  }

  public Notation notation() {
    return notation;
  }

  public ChangeSpellings changeSpellings() {
    return changeSpellings;
  }

  /**
   * The name that a source's column can have in the warehouse, which allows fewer characters than
   * Oracle.
   */
  public static String warehouseName(String sourceColumn) {
    return sourceColumn.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}0-9_]", "_");
  }

  /** A CSV cell of one column, as other formats would spell it. */
  public @Nullable String fromCsv(int index, String cell) throws BadRecordException {
    return CsvCells.read(table.columns().get(index), cell, notation);
  }

  private BadRecordException unknownAmong(Collection<String> names) {
    List<String> unknown =
        names.stream().filter(name -> find(name) == null).limit(10).map(SafeText::excerpt).toList();
    String lines =
        unknown.stream()
            .map(
                name ->
                    warehouseName(name).equalsIgnoreCase(name)
                        ? "`%s: string`".formatted(warehouseName(name))
                        : "`%s: {type: string, source: \"%s\"}`"
                            .formatted(warehouseName(name), name))
            .collect(joining(" and "));
    return new BadRecordException(
        "the column %s is not in the settings. Add %s to tables.%s.columns, or a closer type. To leave it out, name it in tables.%s.ignore-columns"
            .formatted(String.join(", ", unknown), lines, table.name(), table.name()));
  }

  private void claim(String name, int index) {
    if (indexes.put(name.toLowerCase(Locale.ROOT), index) != null) {
      throw new IllegalArgumentException("the source column " + name + " is named twice");
    }
  }

  public Table table() {
    return table;
  }

  public String sourceName() {
    return sourceName;
  }

  public BusinessCalendar calendar() {
    return calendar;
  }

  public List<String> sourceColumns() {
    return sourceColumns;
  }

  public List<Integer> keyIndexes() {
    return keyIndexes;
  }

  /** Reads a value of one column, if both the column and the warehouse can hold it exactly. */
  public @Nullable Object parse(int index, @Nullable Object raw) throws BadRecordException {
    return Values.parse(table.columns().get(index), raw, limits, notation);
  }

  /** The column that a name in any letter case stands for, {@link #IGNORED}, or null. */
  public @Nullable Integer find(String name) {
    Integer asSpelt = indexes.get(name);
    return asSpelt != null ? asSpelt : indexes.get(name.toLowerCase(Locale.ROOT));
  }

  /** As {@link #find}, for names that must be known and must each stand for another column. */
  public int[] indexesOf(Collection<String> names) throws BadRecordException {
    int[] found = new int[names.size()];
    boolean[] seen = new boolean[sourceColumns.size()];
    int next = 0;
    for (String name : names) {
      Integer index = find(name);
      if (index == null) {
        throw unknownAmong(names);
      }
      if (index != IGNORED) {
        if (seen[index]) {
          throw new BadRecordException("the column " + SafeText.excerpt(name) + " is there twice");
        }
        seen[index] = true;
      }
      found[next++] = index;
    }
    return found;
  }
}
