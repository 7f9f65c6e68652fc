package dev.rollforward.cli;

import dev.rollforward.cli.settings.Settings;
import dev.rollforward.model.RollforwardException;
import dev.rollforward.scheduler.Service;
import dev.rollforward.scheduler.ServiceLog;
import dev.rollforward.scheduler.Triggers;
import java.time.Duration;
import picocli.CommandLine.Command;

@Command(
    name = "serve",
    header = "Ingest continuously, and merge, archive and report each night.",
    description =
        "Catches up at once, and then at each time of schedule.cron. It logs to standard error, and"
            + " stops on SIGTERM or Ctrl-C. Other commands work beside it.",
    footerHeading = Action.EXAMPLES,
    footer = "  rollforward serve -c /etc/rollforward/rollforward.yaml")
final class ServeCommand extends Action {
  private static final Duration STOP_LIMIT = Duration.ofSeconds(45);

  @Override
  int run(Workspace workspace) {
    Settings settings = workspace.settings();
    ServiceLog log =
        new ServiceLog(console()::message, main().host().clock().withZone(settings.timezone()));
    workspace.sendNotesTo(log::warn);
    Service service = new Service(workspace.pipeline(), log);
    try {
      Termination termination = main().host().termination();
      termination.defer();
      Triggers triggers = new Triggers(service, settings);
      try (triggers) {
        log.info(
            "Serving %s from %s, on the cron \"%s\" in %s."
                .formatted(
                    Console.count(settings.tables().size(), "table"),
                    Console.count(settings.sources().size(), "source"),
                    settings.schedule().cron(),
                    settings.timezone()));
        if (settings.report().mail() == null) {
          log.warn("The settings have no mail section, so reports are only saved.");
        }
        termination.awaitRequest();
      }
      log.info("Stopping.");
      if (!service.stop(STOP_LIMIT)) {
        log.warn("Stopped in the middle of some work. The next start does it again.");
        termination.haltNow(ExitStatus.DONE);
      }
      log.info("Stopped.");
      return ExitStatus.DONE;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new RollforwardException("The service was interrupted. Start it again.", e);
    }
  }
}
