package dev.rollforward.cli;

import dev.rollforward.model.Day;
import dev.rollforward.pipeline.Pipeline;
import dev.rollforward.pipeline.TableSettings;
import dev.rollforward.pipeline.catchup.DayPlans;
import dev.rollforward.sql.Dialect;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "sql",
    header = "Print the statements that a day's merge would run.",
    description =
        "It profiles the day's log to choose them, and writes nothing. The script runs as printed.",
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
    Pipeline pipeline = workspace.pipeline();
    Dialect printed = dialect == null ? pipeline.warehouse().dialect() : dialect;
    console().result(DayPlans.script(pipeline, table, day, printed).strip());
    return ExitStatus.DONE;
  }
}
