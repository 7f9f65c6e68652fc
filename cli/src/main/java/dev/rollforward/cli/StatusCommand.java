package dev.rollforward.cli;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rollforward.cli.settings.Settings;
import dev.rollforward.ledger.BuiltDay;
import dev.rollforward.ledger.JobStatus;
import dev.rollforward.ledger.Runs;
import dev.rollforward.model.Day;
import dev.rollforward.model.DayRanges;
import dev.rollforward.pipeline.DueDay;
import dev.rollforward.scheduler.CronSchedule;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "status",
    header = "Show each table's newest day, lag, stale days and verdict.",
    description =
        "Exits 3 while a table is behind, stale or failed, a source fails, or the service is down.",
    footerHeading = Action.EXAMPLES,
    footer = {"  rollforward status", "  rollforward status orders --json"})
final class StatusCommand extends Action {
  private static final int FAILED_DAYS_IN_FULL = 5;

  @Parameters(paramLabel = "TABLE", description = "Default: all.")
  private List<String> tableNames = new ArrayList<>();

  @Option(names = "--json", description = "Print JSON.")
  private boolean json;

  @Option(names = "--prometheus", description = "Print Prometheus's text format.")
  private boolean prometheus;

  @Override
  int run(Workspace workspace) {
    if (json && prometheus) {
      throw wrong("Give --json or --prometheus, but not both.");
    }
    Settings settings = workspace.settings();
    Map<String, JobStatus> standings = workspace.ledger().serviceState().jobStatuses();
    Optional<Day> overdue =
        new CronSchedule(settings).overdueThrough(main().host().clock().instant());
    List<TableStatus> tables =
        settings.select(tableNames).stream()
            .map(table -> TableStatus.of(workspace, table, overdue, standings.get(table.name())))
            .toList();
    ServiceStatus service = ServiceStatus.of(settings, workspace.ledger(), standings);
    if (prometheus) {
      console().resultWriter().print(Metrics.of(tables, service));
    } else if (json) {
      ObjectNode root = JsonNodeFactory.instance.objectNode();
      root.putArray("tables").addAll(tables.stream().map(TableStatus::toJson).toList());
      service.addTo(root);
      console().resultWriter().println(root.toPrettyString());
    } else {
      showOverview(tables);
      tables.forEach(this::showDetails);
      if (!service.lines().isEmpty()) {
        console().result("\n" + String.join("\n", service.lines()));
      }
    }
    return ExitStatus.done(
        service.needsAttention() || tables.stream().anyMatch(TableStatus::needsAttention));
  }

  private void showOverview(List<TableStatus> tables) {
    int nameWidth =
        tables.stream()
            .mapToInt(status -> status.table().length())
            .reduce("table".length(), Math::max);
    String layout = "%-" + nameWidth + "s  %-10s  %10s  %10s  %12s  %s";
    console()
        .result(
            layout.formatted(
                "table", "newest day", "lag (days)", "stale days", "open rejects", "verdict"));
    for (TableStatus status : tables) {
      console()
          .result(
              layout.formatted(
                  status.table(),
                  Objects.toString(status.newestDay(), "no load"),
                  Objects.toString(status.lagDays(), "-"),
                  status.stale().size(),
                  status.openRejects(),
                  status.verdict()));
    }
  }

  private void showDetails(TableStatus status) {
    String table = status.table();
    if (status.isBehind()) {
      console()
          .result("\n%s is behind: its newest day is %s.".formatted(table, status.newestDay()));
    }
    if (status.standing() != null) {
      console()
          .result(
              "\n%s holds the service up:\n%s"
                  .formatted(table, status.standing().message().indent(2).stripTrailing()));
    }
    if (!status.stale().isEmpty()) {
      console()
          .result(
              "\n%s is stale for %s, since %s. Redo it with: rollforward merge %s"
                  .formatted(
                      table,
                      DayRanges.describe(status.stale().stream().map(DueDay::day).toList()),
                      status.stale().get(0).reason(),
                      table));
    }
    List<BuiltDay> failed = status.failed();
    int older = Math.max(0, failed.size() - FAILED_DAYS_IN_FULL);
    if (older > 0) {
      console()
          .result(
              "\n%s fails a check for %s. Use --json to see why."
                  .formatted(
                      table,
                      DayRanges.describe(
                          failed.subList(0, older).stream().map(BuiltDay::day).toList())));
    }
    for (BuiltDay day : failed.subList(older, failed.size())) {
      console().result("\n%s fails a check for %s:".formatted(table, day.day()));
      MergeReport.showFindings(console(), day);
    }
    Runs.Run run = status.lastRun();
    if (run != null && (!run.finished() || run.failure() != null)) {
      console()
          .result(
              "\n%s: last run (%s, started %s): %s.%s"
                  .formatted(
                      table,
                      run.command(),
                      run.started().truncatedTo(ChronoUnit.SECONDS),
                      status.outcomeOf(run),
                      run.failure() == null ? "" : "\n" + run.failure().indent(2).stripTrailing()));
    }
  }
}
