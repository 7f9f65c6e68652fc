package dev.rollforward.cli;

import dev.rollforward.report.NextCommand;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** A command under {@code rollforward}. It returns its exit status. */
@Command(footerHeading = RootCommand.EXAMPLES)
abstract class Subcommand implements Callable<Integer> {
  @Spec private CommandSpec spec;

  final RootCommand root() {
    return (RootCommand) spec.root().userObject();
  }

  final Host host() {
    return root().host();
  }

  final Console console() {
    return host().console();
  }

  /** The start of a command line that the user can copy, with a settings file. */
  static String commandWith(Path settings) {
    return System.getProperty("rollforward.command", "rollforward")
        + " -c "
        + NextCommand.quoted(settings.toString());
  }

  final ParameterException wrong(String message) {
    return new ParameterException(spec.commandLine(), message);
  }

  final ParameterException wrong(String message, Throwable cause) {
    return new ParameterException(spec.commandLine(), message, cause);
  }
}
