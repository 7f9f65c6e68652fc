package dev.rollforward.cli;

import dev.rollforward.cli.settings.Settings;
import dev.rollforward.model.Day;
import java.util.concurrent.Callable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** A command that works on the warehouse and the ledger that the settings name. */
abstract class Action implements Callable<Integer> {
  static final String EXAMPLES = "%nExamples:%n";

  @Spec private CommandSpec spec;

  /** Returns the exit status. */
  abstract int run(Workspace workspace);

  @Override
  public final Integer call() {
    Host host = main().host();
    Settings settings = Settings.read(main().config(), host.environment());
    try (Workspace workspace = new Workspace(settings, host)) {
      return run(workspace);
    }
  }

  final RootCommand main() {
    return (RootCommand) spec.root().userObject();
  }

  final Console console() {
    return main().host().console();
  }

  final ParameterException wrong(String message) {
    return new ParameterException(spec.commandLine(), message);
  }

  final ParameterException wrong(String message, Throwable cause) {
    return new ParameterException(spec.commandLine(), message, cause);
  }

  /** A slip in the year would otherwise build thousands of days that have not happened. */
  final Day notInFuture(Workspace workspace, String option, Day day) {
    if (day.isAfter(workspace.today())) {
      throw wrong(
          "Cannot use %s %s: that day has not begun. Today is %s in %s."
              .formatted(option, day, workspace.today(), workspace.settings().timezone()));
    }
    return day;
  }
}
