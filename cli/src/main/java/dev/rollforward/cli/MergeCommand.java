package dev.rollforward.cli;

import dev.rollforward.model.Day;
import dev.rollforward.pipeline.TableSettings;
import dev.rollforward.pipeline.catchup.Merge;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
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
    footer = {"  rollforward merge", "  rollforward merge orders --through 20161207"})
final class MergeCommand extends WorkspaceCommand {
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
          "If a table has no load, start it with no rows on the day before its first change.")
  private boolean startEmpty;

  @Option(
      names = "--strict",
      description =
          "Exit 3 if the last day is missing, is stale or has an open failure, even if this run"
              + " built nothing. For outside schedulers.")
  private boolean strict;

  @Override
  int run(Workspace workspace) {
    List<TableSettings> tables = workspace.settings().select(tableNames);
    if (through != null && notInFuture(workspace, "--through", through).equals(workspace.today())) {
      console().message(through + " is not over. Later changes will make its snapshot stale.");
    }
    MergeRun run = MergeRun.begin(root(), workspace, tables, mail);
    for (TableSettings table : tables) {
      Day last = Objects.requireNonNullElse(through, workspace.today().previous());
      run.attempt(
          table,
          last,
          () -> {
            if (strict) {
              Merge.inspect(workspace.pipeline(), table, last);
            }
            Merge.run(workspace.pipeline(), table, through, startEmpty, run);
            if (strict) {
              Merge.whyNotReady(workspace.pipeline(), table, last).ifPresent(run::notReady);
            }
          });
    }

    return run.finish(strict);
  }
}
