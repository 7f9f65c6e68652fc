package dev.rollforward.cli.init.sample;

import dev.rollforward.ingest.changes.SchemaHint;
import dev.rollforward.ingest.table.SourceTable;
import dev.rollforward.model.SafeText;
import dev.rollforward.model.Table;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What a sample shows of one table. */
final class TableGuess {
  private final String sourceName;
  private final Map<String, ColumnGuess> bySourceName = new LinkedHashMap<>();
  private final Map<String, ColumnGuess> byName = new LinkedHashMap<>();
  private List<String> statedKey = List.of();
  private boolean mayBeEncoded;

  TableGuess(String sourceName) {
    this.sourceName = sourceName;
  }

  void see(SchemaHint hint) throws IOException {
    for (SchemaHint.Value value : hint.values()) {
      column(value.column()).see(value);
    }
    for (String part : hint.key()) {
      column(part);
    }
    statedKey = hint.key().isEmpty() ? statedKey : hint.key();
    mayBeEncoded |= hint.mayBeEncoded();
  }

  String sourceName() {
    return sourceName;
  }

  /** The columns, by their names in the warehouse. */
  Map<String, ColumnGuess> columns() {
    return byName;
  }

  Map<String, String> sourceNames() {
    Map<String, String> names = new LinkedHashMap<>();
    byName.forEach((name, column) -> names.put(name, column.source()));
    return names;
  }

  List<String> statedKey() {
    return statedKey;
  }

  boolean mayBeEncoded() {
    return mayBeEncoded;
  }

  private ColumnGuess column(String source) throws IOException {
    ColumnGuess column = bySourceName.get(source.toLowerCase(Locale.ROOT));
    if (column == null) {
      if (byName.size() == Table.MAX_COLUMNS) {
        throw new IOException(
            "%s has more than %s columns"
                .formatted(SafeText.excerpt(sourceName), Table.MAX_COLUMNS));
      }
      column = new ColumnGuess(source);
      bySourceName.put(source.toLowerCase(Locale.ROOT), column);
      String name = SourceTable.warehouseName(source);
      while (byName.containsKey(name)) {
        name += "_";
      }
      byName.put(name, column);
    }
    return column;
  }
}
