package dev.rollforward.cli.init.plugin;

import dev.rollforward.ingest.SourceTable;
import dev.rollforward.ingest.datahub.TopicAddress;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * One {@code mapping} of the plugin's file, with the file's defaults filled in.
 *
 * @param fields the settings that name the topic's own fields, by our keys
 */
public record PluginMapping(
    String schema,
    String table,
    TopicAddress address,
    Map<String, String> fields,
    Map<String, String> constants,
    List<Source> columns) {

  /** A source column, with its {@code dest} and its other attributes by our keys. */
  public record Source(String src, Map<String, Object> settings) {
    /** Its name in the warehouse, which allows fewer characters than Oracle. */
    public String name() {
      return SourceTable.warehouseName(src);
    }

    String dest() {
      return String.valueOf(settings.get("dest")).toLowerCase(Locale.ROOT);
    }
  }

  public String sourceName() {
    return schema + "." + table;
  }

  /** Their names in Oracle, by ours. */
  public Map<String, String> columnNames() {
    Map<String, String> names = new LinkedHashMap<>();
    columns.forEach(column -> names.put(column.name(), column.src()));
    return names;
  }

  /** Whether its tuples say what happened, when and in which order. */
  public boolean canBeSource() {
    return fields.keySet().containsAll(List.of("ctype-column", "ctime-column", "cid-column"));
  }
}
