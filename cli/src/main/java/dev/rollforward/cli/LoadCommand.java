package dev.rollforward.cli;

import dev.rollforward.cli.settings.Spellings;
import dev.rollforward.ingest.dump.DumpReader;
import dev.rollforward.ingest.dump.Loader;
import dev.rollforward.ingest.text.InputFile;
import dev.rollforward.ledger.Lease;
import dev.rollforward.merge.Load;
import dev.rollforward.model.Day;
import dev.rollforward.model.RollforwardException;
import dev.rollforward.pipeline.TableSettings;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
    footerHeading = Action.EXAMPLES,
    footer = {
      "  rollforward load orders orders.csv --ds 20161205",
      "  rollforward load orders part-*.parquet --ds 20161205 --replace",
      "  rollforward load orders --empty --ds 20161205"
    })
final class LoadCommand extends Action {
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
          "When the dump finished, in the business zone. Changes that it already holds then raise"
              + " no alarm.")
  private @Nullable String until;

  @Mixin private DumpOptions dumpOptions;

  @Override
  int run(Workspace workspace) {
    if (empty == !files.isEmpty()) {
      throw wrong("Name the dump's files, or give --empty, but not both.");
    }
    TableSettings table = workspace.verified(workspace.settings().table(tableName));
    Load load =
        new Load(
            notInFuture(workspace, "--ds", day), dumpFinished(workspace.settings().timezone()));
    try (Lease lease = workspace.lease(table.name(), "load")) {
      workspace.warehouse().recover(table.name());
      if (!replace && workspace.warehouse().partitions(table.table().base()).containsKey(day)) {
        throw new RollforwardException(
            "Cannot load %s for %s: that day already has a load.\nNothing was loaded. To overwrite it, add --replace."
                .formatted(table.name(), day));
      }
      requireLogAfter(workspace, table);
      long rows =
          workspace.ledger().runs().record(lease, () -> load(workspace, table, lease, load));
      console()
          .result(
              "Loaded %s into %s for %s.".formatted(Console.count(rows, "row"), table.name(), day));
    }
    if (workspace.warehouse().partitions(table.table().result()).higherKey(day) != null) {
      console()
          .message(
              "The snapshots that build on it are now stale. Redo them with: rollforward merge "
                  + table.name());
    }
    return ExitStatus.DONE;
  }

  /** A load that the later snapshots could not be rebuilt on would be ignored in silence. */
  private void requireLogAfter(Workspace workspace, TableSettings table) {
    Optional<Day> settled = workspace.state(table).frozenThrough().filter(day::isBefore);
    if (settled.isPresent()) {
      throw new RollforwardException(
          "Cannot load %s for %s: the log after that day was dropped or has expired.\nNothing was loaded. Load a dump of %s or a later day."
              .formatted(table.name(), day, settled.get()));
    }
  }

  private long load(Workspace workspace, TableSettings table, Lease lease, Load load) {
    DumpReader reader = dumpOptions.reader(workspace, table, console());
    Loader.Loaded loaded =
        new Loader(workspace.warehouse(), table.table(), reader)
            .load(files.stream().map(InputFile::new).toList(), day, lease::confirm);
    workspace.ledger().loads().save(lease, load, loaded);
    return loaded.rows();
  }

  private @Nullable Instant dumpFinished(ZoneId businessZone) {
    try {
      return until == null
          ? null
          : Spellings.moment(until, businessZone).atZone(businessZone).toInstant();
    } catch (IllegalArgumentException e) {
      throw wrong("Invalid value for option '--until': " + e.getMessage() + ".", e);
    }
  }
}
