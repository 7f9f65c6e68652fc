package dev.rollforward.cli.settings;

import static java.util.stream.Collectors.joining;

import dev.rollforward.ingest.datahub.DataHubTopics;
import dev.rollforward.ingest.source.Source;
import dev.rollforward.ledger.LedgerAddress;
import dev.rollforward.model.Diagnosis;
import dev.rollforward.model.RollforwardException;
import dev.rollforward.model.SettingsException;
import dev.rollforward.pipeline.TableSettings;
import dev.rollforward.reconcile.stats.StatsSettings;
import dev.rollforward.report.ReportSettings;
import dev.rollforward.scheduler.ScheduleSettings;
import dev.rollforward.warehouse.Credentials;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** The settings file, checked whole. */
public record Settings(
    Path file,
    Path home,
    ZoneId timezone,
    WarehouseSettings warehouse,
    List<TableSettings> tables,
    CredentialsSource credentialsSource,
    DataHubTopics dataHub,
    StatsSettings stats,
    ReportSettings report,
    List<Source> sources,
    ScheduleSettings schedule,
    LedgerAddress ledger) {

  public static Settings read(Path file, Map<String, String> environment) {
    return parse(file, textOf(file), environment);
  }

  /** As {@link #read}, for a text that is not in its file yet. */
  public static Settings parse(Path file, String yaml, Map<String, String> environment) {
    Setting root =
        Setting.root(file, yaml, environment)
            .withKeys(
                "home",
                "timezone",
                "tables",
                "source-timezone",
                "position-resets",
                "max-clock-skew",
                "warehouse",
                "credentials-file",
                "sources",
                "destinations",
                "stats",
                "report",
                "schedule",
                "ledger",
                "notation",
                "retention",
                "mail");
    ZoneId timezone = root.required("timezone", "Asia/Shanghai").as(Spellings::zone);
    List<TableSettings> tables = tables(root, timezone);
    CredentialsSource credentials =
        new CredentialsSource(
            environment,
            root.optional("credentials-file")
                .map(named -> named.as(path -> file.toAbsolutePath().resolveSibling(path)))
                .orElse(null));
    Path home =
        root.required("home", "data").as(path -> file.toAbsolutePath().resolveSibling(path));
    WarehouseSettings warehouse = WarehouseSettings.read(root);
    SourceLists lists = new SourceLists(root, tables);
    DataHubTopics topics = lists.topics(credentials);
    return new Settings(
        file,
        home,
        timezone,
        warehouse,
        tables,
        credentials,
        topics,
        StatsSection.read(root, file, timezone),
        ReportSection.read(root, file),
        lists.sources(topics, file, home),
        ScheduleSection.read(root, warehouse.maxCompute() != null),
        root.optional("ledger")
            .map(url -> url.as(LedgerAddress::ofUrl))
            .orElseGet(() -> LedgerAddress.ofFile(home.resolve("ledger.db"))));
  }

  /** Looked up at each call. Fails with a {@link SettingsException} if there are none. */
  public Credentials credentials() {
    return credentialsSource.get();
  }

  /** Tests each source and destination. */
  public List<Diagnosis> diagnose() {
    return Stream.concat(
            sources.stream().flatMap(source -> source.diagnose().stream()),
            dataHub.diagnoseDestinations().stream())
        .toList();
  }

  public TableSettings table(String name) {
    return tables.stream()
        .filter(table -> table.name().equals(name.toLowerCase(Locale.ROOT)))
        .findFirst()
        .orElseThrow(
            () ->
                new SettingsException(
                    "Cannot find the table %s in %s. Its tables are: %s."
                        .formatted(
                            name,
                            file,
                            tables.stream().map(TableSettings::name).collect(joining(", ")))));
  }

  /** The named tables, or all if none is named. */
  public List<TableSettings> select(List<String> names) {
    return names.isEmpty() ? tables : names.stream().map(this::table).distinct().toList();
  }

  private static List<TableSettings> tables(Setting root, ZoneId timezone) {
    Setting section = root.required("tables", "{orders: {key: [oid], columns: {oid: bigint}}}");
    Map<String, TableSettings> tables = new LinkedHashMap<>();
    section
        .entries()
        .forEach(
            (name, setting) -> {
              TableSettings table = new TableSection(setting, root).read(name, timezone);
              if (tables.put(table.name(), table) != null) {
                throw setting.fault("this table is there twice, in another letter case");
              }
            });
    if (tables.isEmpty()) {
      throw section.fault("list at least one table");
    }
    return List.copyOf(tables.values());
  }

  private static String textOf(Path file) {
    try {
      return Files.readString(file);
    } catch (NoSuchFileException e) {
      throw new SettingsException(
          "Cannot find the settings file "
              + file
              + ". Name one with -c, or see one at work with: rollforward demo",
          e);
    } catch (CharacterCodingException e) {
      throw new SettingsException("Cannot use " + file + ": it is not UTF-8. Save it as UTF-8.", e);
    } catch (IOException e) {
      throw new SettingsException(
          "Cannot read " + file + ": " + RollforwardException.reasonOf(e) + ".", e);
    }
  }
}
