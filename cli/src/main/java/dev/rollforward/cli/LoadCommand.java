package dev.rollforward.cli;

import dev.rollforward.cli.settings.Spellings;
import dev.rollforward.ingest.text.InputFile;
import dev.rollforward.merge.Load;
import dev.rollforward.model.Day;
import dev.rollforward.model.Plural;
import dev.rollforward.pipeline.TableSettings;
import dev.rollforward.pipeline.ingest.LoadTable;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "load",
    header = "Store a table as it stood at the end of a day.",
    description =
        "Reads CSV with a header, Parquet or JSON Lines; gzip too. All the files are loaded, or"
            + " none.",
    footer = {
      "  rollforward load orders orders.csv --ds 20161205",
      "  rollforward load orders part-*.parquet --ds 20161205 --replace",
      "  rollforward load orders --empty --ds 20161205"
    })
final class LoadCommand extends WorkspaceCommand {
  @Parameters(index = "0", paramLabel = "TABLE", description = "A table of the settings.")
  private String tableName;

  @Parameters(index = "1..*", paramLabel = "FILE", description = "The dump; - is standard input.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = "--ds",
      required = true,
      paramLabel = "DAY",
      description = "The day whose end the dump shows.")
  private Day day;

  @Option(names = "--empty", description = "Start from no rows.")
  private boolean empty;

  @Option(names = "--replace", description = "Overwrite that day's load.")
  private boolean replace;

  @Option(
      names = "--until",
      paramLabel = "TIME",
      description =
          "When the dump finished, in the business time zone. Changes before that time may already"
              + " be in the dump, so they do not fail a check.")
  private @Nullable String until;

  @Mixin private DumpOptions dumpOptions;

  @Override
  int run(Workspace workspace) {
    if (empty == !files.isEmpty()) {
      throw wrong("Name the dump's files, or give --empty, but not both.");
    }
    TableSettings table = workspace.settings().table(tableName);
    Load load =
        new Load(
            notInFuture(workspace, "--ds", day), dumpFinished(workspace.settings().timezone()));
    LoadTable.Stored loaded =
        LoadTable.run(
            workspace.pipeline(),
            table,
            load,
            dumpOptions.reader(workspace, table),
            files.stream().map(InputFile::new).toList(),
            replace);
    console()
        .result(
            "Loaded %s into %s for %s."
                .formatted(Plural.of(loaded.rows(), "row"), table.name(), day));
    if (loaded.hasLaterSnapshots()) {
      console()
          .message(
              "The snapshots that build on it are now stale. Redo them with: rollforward merge "
                  + table.name());
    }
    return ExitStatus.DONE;
  }

  private @Nullable Instant dumpFinished(ZoneId businessZone) {
    try {
      return until == null ? null : Spellings.instant(until, businessZone);
    } catch (IllegalArgumentException e) {
      throw wrong("Invalid value for option '--until': " + e.getMessage() + ".", e);
    }
  }
}
