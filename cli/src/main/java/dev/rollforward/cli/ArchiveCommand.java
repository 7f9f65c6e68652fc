package dev.rollforward.cli;

import dev.rollforward.ledger.Lease;
import dev.rollforward.model.RollforwardException;
import dev.rollforward.pipeline.Archive;
import dev.rollforward.pipeline.ArchivePlan;
import dev.rollforward.pipeline.TableSettings;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "archive",
    header = "Drop the snapshots and logs that retention lets go.",
    description =
        "Drops nothing unless the settings have retention. Loads, adopted tables, the newest"
            + " snapshot and whatever a rebuild starts from always stay.",
    footerHeading = Action.EXAMPLES,
    footer = {"  rollforward archive --dry-run", "  rollforward archive orders"})
final class ArchiveCommand extends Action {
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
        status = main().failed(e);
      }
    }
    return status;
  }

  private void archive(Workspace workspace, TableSettings table) {
    if (!table.retention().dropsAnything()) {
      console().result(table.name() + ": it has no retention, so nothing is dropped.");
      return;
    }
    ArchivePlan plan;
    if (dryRun) {
      plan = ArchivePlan.of(workspace.pipeline(), table, workspace.state(table));
    } else {
      try (Lease lease = workspace.lease(table.name(), "archive")) {
        plan = Archive.run(workspace.pipeline(), table, lease, () -> {});
      }
    }
    console()
        .result(
            "%s: %s %s."
                .formatted(table.name(), dryRun ? "would drop" : "dropped", plan.describe()));
    if (plan.logsHeldBy() != null) {
      console()
          .message("%s: old logs are kept, since %s.".formatted(table.name(), plan.logsHeldBy()));
    }
  }
}
