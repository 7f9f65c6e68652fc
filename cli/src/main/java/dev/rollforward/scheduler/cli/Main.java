package dev.rollforward.scheduler.cli;

import dev.rollforward.cli.RootCommand;

/** Starts the program. Users' scripts name this class, so it keeps its released package. */
public final class Main {
  private Main() {}

  public static void main(String[] arguments) {
    RootCommand.runAndExit(arguments);
  }
}
