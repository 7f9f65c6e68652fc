package dev.rollforward.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.time.Clock;
import java.util.Map;

/** What a command takes from the process that it runs in. */
record Host(
    Console console, Map<String, String> environment, Clock clock, Termination termination) {

  @SuppressWarnings("SystemConsoleNull") // On newer Java, a question then just reads no answer.
  static Host system() {
    // Java 17 cannot tell whether standard error is a terminal, so the launcher says.
    Console console =
        new Console(
            new FileOutputStream(FileDescriptor.out),
            new FileOutputStream(FileDescriptor.err),
            Boolean.getBoolean("rollforward.terminal"),
            System.console() == null ? null : System.console().reader());
    return new Host(console, System.getenv(), Clock.systemUTC(), new Termination(true));
  }
}
