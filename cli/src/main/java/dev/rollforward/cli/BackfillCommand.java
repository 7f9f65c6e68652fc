package dev.rollforward.cli;

import dev.rollforward.model.Day;
import dev.rollforward.pipeline.CatchUp;
import dev.rollforward.pipeline.TableSettings;
import dev.rollforward.pipeline.TableState;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "backfill",
    header = "Rebuild a day and every later one.",
    description = "Missing or stale days before it are built first.",
    footerHeading = Action.EXAMPLES,
    footer = {
      "  rollforward backfill orders --from 20161206 --dry-run",
      "  rollforward backfill orders --from 20161206"
    })
final class BackfillCommand extends Action {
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
          "The last day. Default: the newest snapshot, or if there is none from there on, the last"
              + " complete day with changes.")
  private @Nullable Day through;

  @Option(
      names = "--dry-run",
      description = "Print the days and MaxCompute's cost estimate, and build nothing.")
  private boolean dryRun;

  @Option(
      names = "--accept-shorter-log",
      description = "Build from the log as it now is, although it holds less than it once did.")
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
    TableState state = workspace.state(table);
    Day last = through == null ? defaultEnd(state, workspace.today()) : through;
    if (dryRun) {
      CatchUp.requireRebuildable(table.name(), state, from);
      BackfillPreview.show(
          console(), workspace.warehouse(), table.name(), state, state.due(last, from));
      return ExitStatus.DONE;
    }
    MergeRun run = new MergeRun(main(), workspace, List.of(table), mail);
    if (acceptShorterLog) {
      workspace.ledger().logPartitions().acceptLosses(table.name(), from);
    }
    run.catchUp(table, last, from);
    return run.finish();
  }

  private Day defaultEnd(TableState state, Day today) {
    return state
        .newestDay()
        .filter(newest -> !newest.isBefore(from))
        .or(() -> Optional.ofNullable(state.loggedDays().lower(today)).filter(from::isBefore))
        .orElse(from);
  }
}
