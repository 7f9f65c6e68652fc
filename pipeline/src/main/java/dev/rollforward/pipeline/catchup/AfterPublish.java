package dev.rollforward.pipeline.catchup;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollforward.ledger.BuiltDay;
import dev.rollforward.ledger.DayNotifications;
import dev.rollforward.model.Day;
import dev.rollforward.model.RollforwardException;
import dev.rollforward.pipeline.Pipeline;
import dev.rollforward.pipeline.TableSettings;
import dev.rollforward.pipeline.state.TableState;
import dev.rollforward.reconcile.program.Program;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Writer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs a table's after-publish command for each published day, in order, until it has succeeded for
 * that day.
 */
final class AfterPublish {
  private static final int SHOWN_LINES = 100;

  private final Pipeline pipeline;
  private final TableSettings table;
  private final Consumer<String> output;
  private @Nullable String failure;

  AfterPublish(Pipeline pipeline, TableSettings table, Consumer<String> output) {
    this.pipeline = pipeline;
    this.table = table;
    this.output = output;
  }

  /** After one failure nothing more is run, so that the days keep their order. */
  void runThrough(TableState state, Day last) {
    Program program = table.afterPublish();
    if (program == null) {
      return;
    }
    DayNotifications notifications = pipeline.ledger().notifications();
    for (Day day : notifications.awaitingAfterPublish(table.name()).headSet(last, true)) {
      BuiltDay built = state.builtDay(day).orElse(null);
      if (failure == null && built != null) {
        Optional<String> problem = run(program, built);
        if (problem.isEmpty()) {
          notifications.markAfterPublishDone(table.name(), built);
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

  private Optional<String> run(Program template, BuiltDay day) {
    String ds = day.day().toString();
    List<String> arguments =
        template.arguments().stream()
            .map(word -> word.replace("{table}", table.name()).replace("{ds}", ds))
            .toList();
    Map<String, String> environment = new HashMap<>();
    environment.put("ROLLFORWARD_TABLE", table.name());
    environment.put("ROLLFORWARD_DS", ds);
    environment.put("ROLLFORWARD_VERDICT", day.verdict().toString());
    return new Program(template.key(), arguments, template.workingFolder(), template.timeout())
        .run(environment, true, this::showFirstLines, pipeline.caller()::checkCancelled);
  }

  private void showFirstLines(InputStream printed) throws IOException {
    BufferedReader lines = new BufferedReader(new InputStreamReader(printed, UTF_8));
    lines.lines().limit(SHOWN_LINES).forEach(line -> output.accept("after-publish: " + line));
    lines.transferTo(Writer.nullWriter());
  }
}
