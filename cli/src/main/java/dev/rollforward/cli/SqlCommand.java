package dev.rollforward.cli;

import dev.rollforward.merge.MergePlan;
import dev.rollforward.merge.MergeScript;
import dev.rollforward.model.Day;
import dev.rollforward.pipeline.TableSettings;
import dev.rollforward.pipeline.state.TableStateReader;
import dev.rollforward.sql.Dialect;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "sql",
    header = "Print the statements that a day's merge would run.",
    description =
        "Where a merge picks a statement by what it finds in the log, each choice is shown under"
            + " its condition.",
    footer = "  rollforward sql orders --ds 20161206 --dialect maxcompute")
final class SqlCommand extends WorkspaceCommand {
  @Parameters(paramLabel = "TABLE", description = "A table of the settings.")
  private String tableName;

  @Option(names = "--ds", required = true, paramLabel = "DAY", description = "The day.")
  private Day day;

  @Option(
      names = "--dialect",
      paramLabel = "DIALECT",
      description = "maxcompute or duckdb. Default: the warehouse's own.")
  private @Nullable Dialect dialect;

  @Override
  int run(Workspace workspace) {
    TableSettings table = workspace.settings().table(tableName);
    MergePlan plan = TableStateReader.read(workspace.pipeline(), table).plan(day);
    console()
        .result(
            MergeScript.of(
                    plan, dialect == null ? workspace.pipeline().warehouse().dialect() : dialect)
                .strip());
    return ExitStatus.DONE;
  }
}
