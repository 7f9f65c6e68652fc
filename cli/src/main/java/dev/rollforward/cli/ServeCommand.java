package dev.rollforward.cli;

import dev.rollforward.cli.logging.LogLevel;
import dev.rollforward.model.RollforwardException;
import dev.rollforward.scheduler.QuartzScheduler;
import dev.rollforward.scheduler.Service;
import java.time.Duration;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;

@Command(
    name = "serve",
    header = "Ingest continuously, and each night merge, apply retention and report.",
    description =
        "Catches up at once, and then at each time of schedule.cron. It logs to standard error, and"
            + " stops on SIGTERM or Ctrl-C. Other commands can run at the same time.",
    footer = "  rollforward serve -c /etc/rollforward/rollforward.yaml")
final class ServeCommand extends WorkspaceCommand {
  private static final Duration STOP_LIMIT = Duration.ofSeconds(45);

  @Override
  LogLevel defaultLogLevel() {
    return LogLevel.INFO;
  }

  @Override
  void warn(String message) {
    LoggerFactory.getLogger(ServeCommand.class).warn("{}", message);
  }

  @Override
  int run(Workspace workspace) {
    Termination termination = host().termination();
    termination.defer();
    Service service = workspace.startService(new QuartzScheduler());
    try {
      termination.awaitRequest();
      if (!service.stop(STOP_LIMIT)) {
        termination.haltNow(ExitStatus.DONE);
      }
      return ExitStatus.DONE;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new RollforwardException("The service was interrupted. Start it again.", e);
    }
  }
}
