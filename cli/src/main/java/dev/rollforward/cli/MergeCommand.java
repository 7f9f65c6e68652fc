package dev.rollforward.cli;

import dev.rollforward.ingest.dump.DumpReader;
import dev.rollforward.ingest.dump.Loader;
import dev.rollforward.ingest.text.TextOptions;
import dev.rollforward.ledger.Lease;
import dev.rollforward.model.Day;
import dev.rollforward.pipeline.EmptyStart;
import dev.rollforward.pipeline.TableSettings;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "merge",
    header = "Build and check every missing or stale day, in order.",
    description =
        "Each day is published whole or not at all, and running again is safe. One table's failure"
            + " does not stop the others.",
    footerHeading = Action.EXAMPLES,
    footer = {"  rollforward merge", "  rollforward merge orders --through 20161207"})
final class MergeCommand extends Action {
  @Parameters(paramLabel = "TABLE", description = "Default: all.")
  private List<String> tableNames = new ArrayList<>();

  @Option(
      names = "--through",
      paramLabel = "DAY",
      description = "The last day to build. Default: the last complete day.")
  private @Nullable Day through;

  @Option(names = "--mail", description = "Mail the report. If that fails, it is sent later.")
  private boolean mail;

  @Option(
      names = "--start-empty",
      description =
          "Start a table that has no load from no rows, on the day before its first change.")
  private boolean startEmpty;

  @Override
  int run(Workspace workspace) {
    List<TableSettings> tables = workspace.settings().select(tableNames);
    if (through != null && notInFuture(workspace, "--through", through).equals(workspace.today())) {
      console().message(through + " is not over. Later changes will make its snapshot stale.");
    }
    MergeRun run = new MergeRun(main(), workspace, tables, mail);
    for (TableSettings table : tables) {
      if (startEmpty) {
        startEmpty(workspace, table);
      }
      if (through == null) {
        run.catchUp(table);
      } else {
        run.catchUp(table, through, null);
      }
    }
    return run.finish();
  }

  private void startEmpty(Workspace workspace, TableSettings table) {
    try (Lease lease = workspace.lease(table.name(), "load")) {
      DumpReader reader =
          new DumpReader(table.source(), TextOptions.DETECT, workspace.parquetFiles(), console());
      EmptyStart.place(
              workspace.pipeline(),
              table,
              lease,
              new Loader(workspace.warehouse(), table.table(), reader))
          .ifPresent(
              day ->
                  console()
                      .message(
                          "%s starts from no rows, at the end of %s."
                              .formatted(table.name(), day)));
    }
  }
}
