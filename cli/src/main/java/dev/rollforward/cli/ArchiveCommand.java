package dev.rollforward.cli;

import dev.rollforward.model.RollforwardException;
import dev.rollforward.pipeline.TableSettings;
import dev.rollforward.pipeline.retention.Retention;
import dev.rollforward.pipeline.retention.RetentionPlan;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "archive",
    header = "Drop the snapshots and logs that are older than the retention settings allow.",
    description =
        "Drops nothing unless the settings have retention. Loads, adopted tables, the newest"
            + " snapshot and whatever a rebuild starts from always stay.",
    footer = {"  rollforward archive --dry-run", "  rollforward archive orders"})
final class ArchiveCommand extends WorkspaceCommand {
  @Parameters(paramLabel = "TABLE", description = "Default: all.")
  private List<String> tableNames = new ArrayList<>();

  @Option(names = "--dry-run", description = "Print what would be dropped, and drop nothing.")
  private boolean dryRun;

  @Override
  int run(Workspace workspace) {
    int status = ExitStatus.DONE;
    for (TableSettings table : workspace.settings().select(tableNames)) {
      try {
        archive(workspace, table);
      } catch (RollforwardException e) {
        status = root().failed(e);
      }
    }
    return status;
  }

  private void archive(Workspace workspace, TableSettings table) {
    if (!table.retention().dropsAnything()) {
      console().result(table.name() + ": it has no retention, so nothing is dropped.");
      return;
    }
    RetentionPlan plan =
        dryRun
            ? Retention.preview(workspace.pipeline(), table)
            : Retention.apply(workspace.pipeline(), table);
    console()
        .result(
            "%s: %s %s."
                .formatted(table.name(), dryRun ? "would drop" : "dropped", plan.describe()));
    plan.notice(table.name()).ifPresent(console()::message);
  }
}
