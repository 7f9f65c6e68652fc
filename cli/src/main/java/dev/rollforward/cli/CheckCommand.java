package dev.rollforward.cli;

import dev.rollforward.cli.settings.Settings;
import dev.rollforward.ingest.datahub.Connector;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.model.Diagnosis;
import dev.rollforward.pipeline.TableSettings;
import dev.rollforward.pipeline.check.LiveCheck;
import dev.rollforward.pipeline.check.WarehouseCheck;
import dev.rollforward.report.ReportPublisher;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "check",
    header = "Test the settings, connections, permissions and table shapes.",
    description =
        "Says how to mend each problem, and exits 1 if there is one. It writes only to temporary"
            + " tables of its own.",
    footerHeading = Action.EXAMPLES,
    footer = {"  rollforward check", "  rollforward check --live"})
final class CheckCommand extends Action {
  @Option(
      names = "--live",
      description =
          "Also merge a few days of hard cases in the warehouse, and compare them with the known"
              + " rows.")
  private boolean live;

  private boolean failed;

  @Override
  int run(Workspace workspace) {
    Settings settings = workspace.settings();
    show(
        new Diagnosis(
            "settings",
            CheckStatus.PASS,
            "%s has %s"
                .formatted(settings.file(), Console.count(settings.tables().size(), "table"))));
    show(new Diagnosis("ledger", CheckStatus.PASS, "open at " + settings.ledger()));
    WarehouseCheck warehouse = new WarehouseCheck(workspace.warehouse());
    Diagnosis connection = warehouse.roundTrip();
    show(connection);
    if (connection.failed()) {
      show(new Diagnosis("tables", CheckStatus.NOT_CHECKED, "mend the warehouse first"));
    } else {
      settings.tables().forEach(table -> warehouse.of(table.table()).forEach(this::show));
    }
    for (TableSettings table : settings.tables()) {
      Connector connector = table.connector();
      if (connector != null) {
        show(
            Diagnosis.of(
                connector.name(),
                () ->
                    "done up to "
                        + settings
                            .dataHub()
                            .connectorDoneTime(connector, main().host().sleeper())));
      }
    }
    settings.diagnose().forEach(this::show);
    ReportPublisher.checkMail(settings.report()).ifPresent(this::show);
    if (live && !connection.failed()) {
      new LiveCheck(workspace.warehouse(), workspace.parquetFiles(), workspace.ledger(), console())
          .run(this::show);
    }
    return failed ? ExitStatus.FAILED : ExitStatus.DONE;
  }

  private void show(Diagnosis finding) {
    failed |= finding.failed();
    console()
        .result(
            "%-4s  %s: %s"
                .formatted(
                    finding.status(),
                    finding.subject(),
                    finding.message().replace("\n", "\n      ")));
  }
}
