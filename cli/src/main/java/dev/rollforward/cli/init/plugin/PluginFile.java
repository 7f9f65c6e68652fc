package dev.rollforward.cli.init.plugin;

import dev.rollforward.ingest.datahub.TopicAddress;
import dev.rollforward.warehouse.Credentials;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The DataHub plugin's configure.xml. Every error is an IOException that gives the reason. */
public final class PluginFile {
  private static final List<String> OWN_FIELDS = List.of("ctypeColumn", "ctimeColumn", "cidColumn");

  private final XmlElement oracle;
  private final XmlElement dataHub;
  private final Map<String, PluginMapping> mappings = new LinkedHashMap<>();
  private final Set<String> ignored = new LinkedHashSet<>();

  public PluginFile(Path file) throws IOException {
    XmlElement root = XmlElement.root(file);
    this.oracle = required(root.child("defaultOracleConfigure"), "defaultOracleConfigure");
    // Up to version 2.0.2, the plugin knows only the misspelt name.
    this.dataHub =
        required(
            root.child("defaultDatahubConfigure").or(() -> root.child("defalutDatahubConfigure")),
            "defaultDatahubConfigure");
    for (XmlElement element : required(root.child("mappings"), "mappings").children("mapping")) {
      PluginMapping mapping = mapping(element);
      if (mappings.put(mapping.sourceName().toLowerCase(Locale.ROOT), mapping) != null) {
        ignored.add("an earlier mapping of " + mapping.sourceName());
      }
    }
    if (mappings.isEmpty()) {
      throw new IOException("it has no mapping");
    }
    root.listUnused("", ignored);
  }

  /** Goes by the file's name, or by a first character {@code <}, which no change file has. */
  public static boolean isXml(Path file) {
    boolean isNamedSo = file.toString().toLowerCase(Locale.ROOT).endsWith(".xml");
    if (isNamedSo || !Files.isRegularFile(file)) {
      return isNamedSo;
    }
    try (InputStream bytes = Files.newInputStream(file)) {
      return new String(bytes.readNBytes(256), StandardCharsets.ISO_8859_1)
          .matches("(?s)[^!-~]*<.*");
    } catch (IOException unreadable) {
      return false;
    }
  }

  /**
   * The mappings by our table name. If two would get the same name, both get their schema in front.
   */
  public Map<String, PluginMapping> tables() {
    Map<String, PluginMapping> tables = new LinkedHashMap<>();
    for (PluginMapping mapping : mappings.values()) {
      String name = tableName(mapping.table());
      long sharing =
          mappings.values().stream().filter(other -> tableName(other.table()).equals(name)).count();
      tables.put(
          unique(sharing == 1 ? name : tableName(mapping.sourceName()), tables.keySet()), mapping);
    }
    return tables;
  }

  /** A source takes every tuple of its topic, so each table would get the other's rows. */
  public void requireOneTableInEachTopic() throws IOException {
    Map<String, String> tableOfTopic = new HashMap<>();
    for (PluginMapping mapping : mappings.values()) {
      String other = tableOfTopic.put(mapping.address().name(), mapping.sourceName());
      if (other != null) {
        throw new IOException(
            "%s and %s share the topic %s, and a source cannot tell their tuples apart. Give each its own topic, or keep one mapping in a copy of the file if they are one table, or use --as destination"
                .formatted(other, mapping.sourceName(), mapping.address().name()));
      }
    }
  }

  /** The elements and attributes that have no place in our settings. */
  public List<String> ignored() {
    return List.copyOf(ignored);
  }

  /** The plugin's own access key, which is used only to read the topics' schemas. */
  public Optional<Credentials> credentials() {
    return dataHub
        .peek("accessId")
        .filter(id -> id.matches("[ -~]+"))
        .flatMap(id -> dataHub.peek("accessKey").map(key -> new Credentials(id, key, null)));
  }

  private PluginMapping mapping(XmlElement element) throws IOException {
    String table = required(element.text("oracleTable"), "oracleTable in a mapping");
    String schema =
        required(
            element.text("oracleSchema").or(() -> oracle.text("schema")),
            "oracleSchema for " + table);
    Map<String, String> fields = new LinkedHashMap<>();
    for (String name : OWN_FIELDS) {
      element
          .text(name)
          .or(() -> dataHub.text(name))
          .ifPresent(field -> fields.put(ourKey(name), field));
    }
    element.text("rowIdColumn").ifPresent(field -> fields.put("row-id-column", field));
    Map<String, PluginMapping.Source> columns = new LinkedHashMap<>();
    for (XmlElement entry :
        required(element.child("columnMapping"), "columnMapping for " + table).children("column")) {
      PluginMapping.Source column = column(entry, table);
      if (columns.put(column.name(), column) != null) {
        throw new IOException(
            "two columns of %s would be named %s. Leave one out, and add it to the settings afterwards"
                .formatted(table, column.name()));
      }
    }
    return new PluginMapping(
        schema,
        table,
        address(element, table),
        fields,
        constants(element.text("constColumnMap").or(() -> dataHub.text("constColumnMap"))),
        List.copyOf(columns.values()));
  }

  private TopicAddress address(XmlElement element, String table) throws IOException {
    String endpoint = required(dataHub.text("endPoint"), "endPoint");
    try {
      return new TopicAddress(
          // The SDK reads an endpoint without a scheme in this way.
          endpoint.contains("://") ? endpoint : "http://" + endpoint,
          required(
              element.text("datahubProject").or(() -> dataHub.text("project")),
              "datahubProject for " + table),
          required(element.text("datahubTopic"), "datahubTopic for " + table));
    } catch (IllegalArgumentException e) {
      throw new IOException("for " + table + ", " + e.getMessage(), e);
    }
  }

  private static PluginMapping.Source column(XmlElement element, String table) throws IOException {
    String src = required(element.attribute("src"), "src in a column of " + table);
    Map<String, Object> settings = new LinkedHashMap<>();
    settings.put("dest", required(element.attribute("dest"), "dest for " + table + "." + src));
    for (String name : List.of("destOld", "dateFormat")) {
      element.attribute(name).ifPresent(text -> settings.put(ourKey(name), text));
    }
    for (String name : List.of("isShardColumn", "isKeyColumn", "isDateFormat")) {
      element
          .attribute(name)
          .ifPresent(text -> settings.put(ourKey(name), Boolean.parseBoolean(text)));
    }
    return new PluginMapping.Source(src, settings);
  }

  private static Map<String, String> constants(Optional<String> list) throws IOException {
    Map<String, String> constants = new LinkedHashMap<>();
    for (String pair : list.map(text -> text.split(",", 0)).orElse(new String[0])) {
      String[] parts = pair.split("=", -1);
      if (parts.length != 2 || parts[1].isEmpty()) {
        throw new IOException("its constColumnMap is not a list such as ds=%Y%m%d,hh=%H");
      }
      constants.put(parts[0].strip(), parts[1]);
    }
    return constants;
  }

  private static String ourKey(String pluginName) {
    return pluginName.replaceAll("[A-Z]", "-$0").toLowerCase(Locale.ROOT);
  }

  private static String tableName(String oracleName) {
    return oracleName
        .toLowerCase(Locale.ROOT)
        .replaceAll("[^a-z0-9_]", "_")
        .replaceFirst("^(?![a-z])", "t");
  }

  private static String unique(String name, Set<String> taken) {
    return taken.contains(name) ? unique(name + "_", taken) : name;
  }

  private static <T> T required(Optional<T> value, String what) throws IOException {
    return value.orElseThrow(
        () -> new IOException("it has no " + what + ", which the plugin needs too"));
  }
}
