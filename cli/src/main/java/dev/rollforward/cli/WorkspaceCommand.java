package dev.rollforward.cli;

import dev.rollforward.cli.logging.LogLevel;
import dev.rollforward.cli.logging.LogOutput;
import dev.rollforward.cli.settings.Settings;
import dev.rollforward.model.Day;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** A command that works on the warehouse and the ledger that the settings name. */
abstract class WorkspaceCommand implements Callable<Integer> {
  static final String EXAMPLES = "%nExamples:%n";

  @Spec private CommandSpec spec;

  /** Returns the exit status. */
  abstract int run(Workspace workspace);

  @Override
  public final Integer call() {
    Host host = root().host();
    Settings settings = Settings.read(root().config(), host.environment());
    LogOutput log =
        root().openLog(defaultLogLevel(), settings.timezone(), settings.secrets()::redact);
    try (log;
        Workspace workspace = Workspace.open(settings, host, this::warn)) {
      return run(workspace);
    }
  }

  LogLevel defaultLogLevel() {
    return LogLevel.WARN;
  }

  void warn(String message) {
    console().message(message);
  }

  final RootCommand root() {
    return (RootCommand) spec.root().userObject();
  }

  final Console console() {
    return root().host().console();
  }

  final ParameterException wrong(String message) {
    return new ParameterException(spec.commandLine(), message);
  }

  final ParameterException wrong(String message, Throwable cause) {
    return new ParameterException(spec.commandLine(), message, cause);
  }

  /** Without this, a typing error in the year would build thousands of future days. */
  final Day notInFuture(Workspace workspace, String option, Day day) {
    if (day.isAfter(workspace.today())) {
      throw wrong(
          "Cannot use %s %s: that day has not begun. Today is %s in %s."
              .formatted(option, day, workspace.today(), workspace.settings().timezone()));
    }
    return day;
  }
}
