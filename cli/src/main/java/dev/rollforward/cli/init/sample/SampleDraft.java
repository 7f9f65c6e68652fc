package dev.rollforward.cli.init.sample;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.rollforward.ingest.BadRecordException;
import dev.rollforward.ingest.ProgressListener;
import dev.rollforward.ingest.files.ChangeSample;
import dev.rollforward.ingest.text.InputFile;
import dev.rollforward.ingest.text.TextOptions;
import dev.rollforward.ingest.values.Times;
import dev.rollforward.model.Day;
import java.io.IOException;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** First settings, drafted from files of changes. */
public final class SampleDraft {
  private static final int MOST_TABLES = 1000;

  private final ZoneId timezone;
  private final ZoneId sourceZone;
  private final Map<String, TableGuess> bySourceName = new LinkedHashMap<>();
  private final Map<String, TableGuess> tables = new LinkedHashMap<>();
  private @Nullable Day lastDay;
  private boolean lacksTableNames;

  public SampleDraft(ZoneId timezone, ZoneId sourceZone) {
    this.timezone = timezone;
    this.sourceZone = sourceZone;
  }

  /**
   * Returns how many records could not be read.
   *
   * @param table for records that name none
   */
  public long read(
      InputFile file, TextOptions options, @Nullable String table, ProgressListener listener)
      throws IOException {
    return ChangeSample.read(
        file,
        options,
        listener,
        (named, commitTime, hint) -> {
          lacksTableNames |= named == null;
          if (named == null && table == null) {
            throw new IOException("its records do not name their table. Name it with --table");
          }
          table(named == null ? requireNonNull(table) : named).see(hint);
          noteDay(commitTime);
        });
  }

  /**
   * For each table, maps a column's name in the warehouse to its name in the source. A table seen
   * only in a truncate is left out.
   */
  public Map<String, Map<String, String>> columns() {
    Map<String, Map<String, String>> names = new LinkedHashMap<>();
    tables.forEach((name, table) -> names.put(name, table.sourceNames()));
    names.values().removeIf(Map::isEmpty);
    return names;
  }

  /** The keys that the records name, as the source spells them. */
  public Map<String, List<String>> statedKeys() {
    return tables.entrySet().stream()
        .filter(table -> !table.getValue().statedKey().isEmpty())
        .collect(toMap(Map.Entry::getKey, table -> table.getValue().statedKey()));
  }

  public Optional<Day> lastDay() {
    return Optional.ofNullable(lastDay);
  }

  public boolean lacksTableNames() {
    return lacksTableNames;
  }

  public String toYaml(Map<String, List<String>> keys) {
    StringBuilder yaml =
        new StringBuilder(
            """
            # Drafted from a sample of changes. docs/settings.md describes every key.
            # Look at the types before the first ingest: later they can only be widened.
            # A value that does not fit is set aside whole, and never rounded.

            home: data  # the embedded warehouse and the ledger
            timezone: %s  # where the business day ends
            source-timezone: %s  # of commit times that name no zone; often UTC

            tables:
            """
                .formatted(scalar(timezone.getId()), scalar(sourceZone.getId())));
    for (String name : columns().keySet()) {
      TableGuess table = requireNonNull(tables.get(name));
      yaml.append(
          "  %s:\n    source-table: %s\n    key: [%s]\n"
              .formatted(
                  name,
                  scalar(table.sourceName()),
                  String.join(", ", requireNonNull(keys.get(name)))));
      if (table.mayBeEncoded()) {
        yaml.append(
            "    # Debezium sent no schema. A decimal, date or time is stored as it came unless it"
                + " has a type and sent-as.\n");
      }
      yaml.append("    columns:\n");
      table.columns().forEach((ours, column) -> yaml.append(columnLine(ours, column, table)));
    }
    return yaml.toString();
  }

  private static String columnLine(String name, ColumnGuess column, TableGuess table) {
    String definition =
        name.equals(column.source().toLowerCase(Locale.ROOT))
            ? column.type()
            : "{type: \"%s\", source: %s}".formatted(column.type(), scalar(column.source()));
    String remark = column.remark(table.mayBeEncoded());
    return "      %s: %s%s\n".formatted(name, definition, remark.isEmpty() ? "" : "  # " + remark);
  }

  private TableGuess table(String sourceName) throws IOException {
    String folded = sourceName.toLowerCase(Locale.ROOT);
    TableGuess table = bySourceName.get(folded);
    if (table == null) {
      if (tables.size() == MOST_TABLES) {
        throw new IOException(
            "it has more than %s tables. Give a sample of those that you want"
                .formatted(MOST_TABLES));
      }
      table = new TableGuess(sourceName);
      bySourceName.put(folded, table);
      String name = nameFor(folded.substring(folded.lastIndexOf('.') + 1));
      name = tables.containsKey(name) ? nameFor(folded) : name;
      while (tables.containsKey(name)) {
        name += "_";
      }
      tables.put(name, table);
    }
    return table;
  }

  private static String nameFor(String source) {
    String name =
        source.replace("\"", "").replaceAll("[^a-z0-9_]", "_").replaceFirst("^(?![a-z])", "t_");
    return name.substring(0, Math.min(name.length(), 70));
  }

  private void noteDay(String commitTime) {
    try {
      Day day =
          Day.of(Times.moment(commitTime, sourceZone).atZone(sourceZone).toInstant(), timezone);
      lastDay = lastDay == null || day.isAfter(lastDay) ? day : lastDay;
    } catch (BadRecordException | IllegalArgumentException ignored) {
      // A later ingest rejects that record, and says why.
    }
  }

  /**
   * Quotes as JSON does, which YAML accepts. A ${NAME} is escaped, so it is not read as a variable.
   */
  private static String scalar(String text) {
    return text.matches("[\\w./+]+")
        ? text
        : new TextNode(text).toString().replaceAll("\\$\\{[A-Za-z_]\\w*}", "\\$$0");
  }
}
