package dev.rollforward.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollforward.ledger.BuiltDay;
import dev.rollforward.ledger.DayNotifications;
import dev.rollforward.model.Day;
import dev.rollforward.model.RollforwardException;
import dev.rollforward.reconcile.program.Program;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs a table's command for each published day, in order, until it has succeeded for that day. */
final class AfterPublish {
  private static final int SHOWN_LINES = 100;
  private static final long LOOK_MILLISECONDS = 100;

  private final TableSettings table;
  private final DayNotifications news;
  private final Consumer<String> notes;
  private final Runnable stop;
  private @Nullable String failure;

  AfterPublish(TableSettings table, DayNotifications news, Consumer<String> notes, Runnable stop) {
    this.table = table;
    this.news = news;
    this.notes = notes;
    this.stop = stop;
  }

  /** After one failure it runs no more, so that the days keep their order. */
  void catchUp(TableState state, Day through) {
    Program program = table.afterPublish();
    if (program == null) {
      return;
    }
    for (Day day : news.awaitingAfterPublish(table.name()).headSet(through, true)) {
      Optional<BuiltDay> built = state.builtDay(day);
      if (failure == null && built.isPresent()) {
        Optional<String> problem = run(program, built.get());
        if (problem.isEmpty()) {
          news.markAfterPublishDone(table.name(), built.get());
        } else {
          failure =
              "Cannot finish %s for %s: %s.\nThe snapshots are published. The next merge runs it again, from that day on."
                  .formatted(program, day, problem.get());
        }
      }
    }
  }

  void requireSuccess() {
    if (failure != null) {
      throw new RollforwardException(failure);
    }
  }

  private Optional<String> run(Program program, BuiltDay day) {
    ProcessBuilder builder =
        new ProcessBuilder(
                program.arguments().stream()
                    .map(
                        word ->
                            word.replace("{table}", table.name())
                                .replace("{ds}", day.day().toString()))
                    .toList())
            .directory(program.workingFolder().toFile())
            .redirectErrorStream(true);
    builder
        .environment()
        .putAll(
            Map.of(
                "ROLLFORWARD_TABLE",
                table.name(),
                "ROLLFORWARD_DS",
                day.day().toString(),
                "ROLLFORWARD_VERDICT",
                day.verdict().toString()));
    Process process;
    try {
      process = builder.start();
    } catch (IOException cannotStart) {
      return Optional.of(
          "it could not be started. Check that its first item names a program that may be run");
    }
    Thread reader = new Thread(() -> passOn(process), "after-publish");
    reader.setDaemon(true);
    reader.start();
    try {
      long end = System.nanoTime() + program.timeout().toNanos();
      while (!process.waitFor(LOOK_MILLISECONDS, TimeUnit.MILLISECONDS)) {
        stop.run();
        if (System.nanoTime() - end > 0) {
          return Optional.of(
              "it did not end within %s s, and was stopped. Raise its timeout if it needs longer"
                  .formatted(program.timeout().toSeconds()));
        }
      }
      // A child that it left running can hold the pipe open for good.
      reader.join(10 * LOOK_MILLISECONDS);
      return process.exitValue() == 0
          ? Optional.empty()
          : Optional.of("it ended with status " + process.exitValue());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return Optional.of("it was interrupted");
    } finally {
      if (process.isAlive()) {
        Program.kill(process);
      }
    }
  }

  private void passOn(Process process) {
    try (BufferedReader printed = process.inputReader(UTF_8)) {
      // So that a prompt fails at once.
      process.getOutputStream().close();
      printed.lines().limit(SHOWN_LINES).forEach(line -> notes.accept("after-publish: " + line));
      printed.transferTo(Writer.nullWriter());
    } catch (IOException | UncheckedIOException ignored) {
      // Its exit status says how it ended.
    }
  }
}
