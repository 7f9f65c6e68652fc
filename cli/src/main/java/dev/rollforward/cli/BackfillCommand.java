package dev.rollforward.cli;

import dev.rollforward.model.Day;
import dev.rollforward.pipeline.Pipeline;
import dev.rollforward.pipeline.TableSettings;
import dev.rollforward.pipeline.catchup.Backfill;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "backfill",
    header = "Rebuild a day and every later one.",
    description = "Missing or stale days before it are built first.",
    footer = {
      "  rollforward backfill orders --from 20161206 --dry-run",
      "  rollforward backfill orders --from 20161206"
    })
final class BackfillCommand extends WorkspaceCommand {
  @Parameters(paramLabel = "TABLE", description = "A table of the settings.")
  private String tableName;

  @Option(
      names = "--from",
      required = true,
      paramLabel = "DAY",
      description = "The first day to rebuild.")
  private Day from;

  @Option(
      names = "--through",
      paramLabel = "DAY",
      description =
          "The last day. Default: the newest snapshot. If that is before --from, the last past day"
              + " that has changes.")
  private @Nullable Day through;

  @Option(
      names = "--dry-run",
      description = "Print the days and MaxCompute's cost estimate, and build nothing.")
  private boolean dryRun;

  @Option(
      names = "--accept-shorter-log",
      description = "Build from the log as it is now, even though it has lost records.")
  private boolean acceptShorterLog;

  @Option(names = "--mail", description = "Mail the report. If that fails, it is sent later.")
  private boolean mail;

  @Override
  int run(Workspace workspace) {
    TableSettings table = workspace.settings().table(tableName);
    notInFuture(workspace, "--from", from);
    if (through != null && notInFuture(workspace, "--through", through).isBefore(from)) {
      throw wrong("Cannot backfill from %s through %s, which is earlier.".formatted(from, through));
    }
    if (acceptShorterLog && dryRun) {
      throw wrong("--accept-shorter-log changes the ledger. Give it without --dry-run.");
    }
    Pipeline pipeline = workspace.pipeline();
    Backfill backfill =
        through == null
            ? Backfill.toNewestDay(pipeline, table, from)
            : new Backfill(table, from, through);
    if (dryRun) {
      BackfillPreview.show(console(), table.name(), backfill.preview(pipeline));
      return ExitStatus.DONE;
    }
    // A restore also shortens the logs of days that are not built yet.
    Day acceptThrough =
        acceptShorterLog ? Objects.requireNonNullElse(through, workspace.today()) : null;
    MergeRun run = MergeRun.begin(root(), workspace, List.of(table), mail);
    run.attempt(
        table,
        backfill.through(),
        () -> run.finished(backfill.run(pipeline, acceptThrough, run), backfill.through()));
    return run.finish(false);
  }
}
