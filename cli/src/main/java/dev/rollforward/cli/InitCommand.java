package dev.rollforward.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.rollforward.cli.init.plugin.PluginFile;
import dev.rollforward.cli.init.plugin.PluginMapping;
import dev.rollforward.cli.init.plugin.SettingsDraft;
import dev.rollforward.cli.init.sample.SampleDraft;
import dev.rollforward.cli.logging.LogLevel;
import dev.rollforward.cli.logging.LogOutput;
import dev.rollforward.cli.settings.CredentialsSource;
import dev.rollforward.cli.settings.Settings;
import dev.rollforward.ingest.datahub.DataHubTopics;
import dev.rollforward.ingest.datahub.TopicException;
import dev.rollforward.ingest.datahub.TopicSchema;
import dev.rollforward.ingest.text.InputFile;
import dev.rollforward.model.Day;
import dev.rollforward.model.Plural;
import dev.rollforward.model.RollforwardException;
import dev.rollforward.model.SettingsException;
import dev.rollforward.report.NextCommand;
import dev.rollforward.warehouse.Credentials;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.ZoneId;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "init",
    header =
        "Write first settings, from a sample of changes or from the DataHub plugin's"
            + " configure.xml.",
    description =
        "Writes the file that -c names, which must not exist. From a sample it takes the tables,"
            + " their keys and cautious types. From the plugin's file it takes the topics, and"
            + " copies no secret.",
    footer = {
      "  rollforward init changes.jsonl -c shop.yaml",
      "  rollforward init --from configure.xml -c shop.yaml --key orders=oid"
    })
final class InitCommand extends Subcommand {
  enum Role {
    SOURCE,
    DESTINATION
  }

  @Parameters(
      arity = "0..*",
      paramLabel = "FILE",
      description = "Changes, in any format that ingest reads.")
  private List<Path> samples = List.of();

  @Option(
      names = "--from",
      paramLabel = "FILE",
      description = "The plugin's configure.xml, or a sample.")
  private @Nullable Path from;

  @Option(
      names = "--table",
      paramLabel = "TABLE",
      description = "The table of a sample's records that name none.")
  private @Nullable String tableName;

  @Mixin private TextFileOptions text;

  @Option(
      names = "--key",
      paramLabel = "TABLE=COLUMNS",
      description =
          "A table's primary key, as in lines=oid,no. Repeatable. On a terminal, missing keys are"
              + " asked for.")
  private Map<String, String> givenKeys = new LinkedHashMap<>();

  @Option(
      names = "--as",
      paramLabel = "ROLE",
      description =
          "source (the default) reads the topics that the plugin fills; destination fills them in"
              + " its place.")
  private Role role = Role.SOURCE;

  @Option(
      names = "--timezone",
      paramLabel = "ZONE",
      description = "Where the business day ends. Default: Asia/Shanghai.")
  private ZoneId timezone = ZoneId.of("Asia/Shanghai");

  @Option(
      names = "--source-timezone",
      paramLabel = "ZONE",
      description = "The zone of commit times. Default: that of --timezone.")
  private @Nullable ZoneId sourceZone;

  @Option(
      names = "--offline",
      description = "Do not contact DataHub. Every column is then a string.")
  private boolean offline;

  @Override
  public Integer call() {
    Path file = root().config();
    if (Files.exists(file, LinkOption.NOFOLLOW_LINKS)) {
      throw new RollforwardException(
          "Cannot write %s: it exists.\nNothing was changed. Name a new file with -c."
              .formatted(file));
    }
    List<Path> inputs = Stream.concat(Stream.ofNullable(from), samples.stream()).toList();
    if (inputs.isEmpty()) {
      throw wrong("Name a FILE of changes, or the plugin's configure.xml with --from.");
    }
    if (inputs.size() == 1 && PluginFile.isXml(inputs.get(0))) {
      fromPlugin(inputs.get(0), file);
    } else {
      fromSamples(inputs, file);
    }
    return ExitStatus.DONE;
  }

  private void fromSamples(List<Path> inputs, Path file) {
    Console console = console();
    SampleDraft draft = new SampleDraft(timezone, Objects.requireNonNullElse(sourceZone, timezone));
    for (Path input : inputs) {
      try {
        long broken = draft.read(new InputFile(input), text.toTextOptions(), tableName, console);
        if (broken > 0) {
          console.message(
              "%s: left out %s that cannot be read. The ingest will say why."
                  .formatted(input, Plural.of(broken, "record")));
        }
      } catch (IOException e) {
        throw unusable(input, e);
      }
    }
    if (draft.columns().isEmpty()) {
      throw new RollforwardException(
          "Cannot draft settings: the sample has no change with columns.\n"
              + "Nothing was written. Give a file that ingest can read.");
    }
    write(inputs.get(0), file, draft.toYaml(keysOf(draft.columns(), draft.statedKeys())));
    String command = commandWith(file);
    Day today = Day.of(host().clock().instant(), timezone);
    String through =
        draft
            .lastDay()
            .map(last -> " --through " + Collections.min(List.of(last, today)))
            .orElse("");
    console.result(
        "Wrote %s, with %s. Look at its zones and types, then run:\n  %s ingest %s%s\n  %s merge --start-empty%s\nIf the tables had rows before these changes, load a dump of each instead of starting empty."
            .formatted(
                file,
                Plural.of(draft.columns().size(), "table"),
                command,
                draft.lacksTableNames()
                    ? "--table " + draft.columns().keySet().iterator().next() + " "
                    : "",
                inputs.stream().map(Path::toString).map(NextCommand::quoted).collect(joining(" ")),
                command,
                through));
  }

  private void fromPlugin(Path xml, Path file) {
    PluginFile plugin = readPlugin(xml);
    Map<String, PluginMapping> tables = plugin.tables();
    Map<String, Map<String, String>> columns = new LinkedHashMap<>();
    tables.forEach((name, mapping) -> columns.put(name, mapping.columnNames()));
    Map<String, List<String>> keys = keysOf(columns, Map.of());
    ZoneId commitZone = Objects.requireNonNullElse(sourceZone, timezone);
    SettingsDraft draft = new SettingsDraft(timezone, commitZone, role == Role.SOURCE);
    tables.forEach(
        (name, mapping) ->
            draft.add(
                name, mapping, requireNonNull(keys.get(name)), schemaOf(name, mapping, plugin)));
    write(xml, file, draft.toYaml());

    Console console = console();
    console.result("Wrote %s, with %s.".formatted(file, Plural.of(tables.size(), "table")));
    if (!plugin.ignored().isEmpty()) {
      console.message("Ignored:\n  " + String.join("\n  ", plugin.ignored()));
    }
    draft.notes().forEach(console::message);
    console.message(
        "The plugin's file names no time zone. Check that days end in %s, and that commit times are in %s.\nNo access key was copied. Set ALIBABA_CLOUD_ACCESS_KEY_ID and ALIBABA_CLOUD_ACCESS_KEY_SECRET."
            .formatted(timezone, commitZone));
  }

  private PluginFile readPlugin(Path xml) {
    try {
      PluginFile plugin = new PluginFile(xml);
      if (role == Role.SOURCE) {
        plugin.requireOneTableInEachTopic();
      }
      for (PluginMapping mapping : plugin.tables().values()) {
        if (role == Role.SOURCE && !mapping.canBeSource()) {
          throw new IOException(
              "the topic of %s cannot be merged without ctypeColumn, ctimeColumn and cidColumn. Set them in the plugin, or use --as destination"
                  .formatted(mapping.sourceName()));
        }
      }
      return plugin;
    } catch (IOException e) {
      throw unusable(xml, e);
    }
  }

  private static RollforwardException unusable(Path input, IOException error) {
    return new RollforwardException(
        "Cannot use %s: %s.\nNothing was written."
            .formatted(input, RollforwardException.reasonOf(error)),
        error);
  }

  private Map<String, List<String>> keysOf(
      Map<String, Map<String, String>> tables, Map<String, List<String>> stated) {
    try {
      return new KeyQuestions(tables, console()).keys(givenKeys, stated);
    } catch (IllegalArgumentException e) {
      throw wrong(requireNonNull(e.getMessage()), e);
    }
  }

  private @Nullable TopicSchema schemaOf(String table, PluginMapping mapping, PluginFile plugin) {
    String reason = "--offline was given.";
    try {
      if (!offline) {
        Credentials credentials = credentials(plugin);
        LogOutput log = root().openLog(LogLevel.WARN, timezone, credentials::redact);
        try (log) {
          return DataHubTopics.describe(mapping.address(), credentials);
        }
      }
    } catch (TopicException | SettingsException e) {
      reason = e.getMessage();
    }
    console()
        .message(
            "Cannot take the types of %s from the topic %s: %s\nEvery column is a string. Set the types before the first load."
                .formatted(table, mapping.address().name(), reason));
    return null;
  }

  private Credentials credentials(PluginFile plugin) {
    try {
      return new CredentialsSource(host().environment(), null).get();
    } catch (SettingsException e) {
      return plugin.credentials().orElseThrow(() -> e);
    }
  }

  private void write(Path input, Path file, String yaml) {
    try {
      Settings.parse(file, yaml, Map.of());
      Files.createDirectories(requireNonNull(file.toAbsolutePath().getParent()));
      Files.writeString(file, yaml, StandardOpenOption.CREATE_NEW);
    } catch (SettingsException e) {
      throw new RollforwardException(
          "The settings made from %s would not load. %s\nNothing was written. Fix that in a copy of that file."
              .formatted(input, e.getMessage()),
          e);
    } catch (IOException e) {
      throw new RollforwardException(
          "Cannot write %s: %s.".formatted(file, RollforwardException.reasonOf(e)), e);
    }
  }
}
