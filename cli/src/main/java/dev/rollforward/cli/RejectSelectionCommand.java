package dev.rollforward.cli;

import dev.rollforward.ledger.Rejects;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A command that works on some of the rejects. */
abstract class RejectSelectionCommand extends WorkspaceCommand {
  @Parameters(
      paramLabel = "NUMBER",
      description = "Rejects by their number. Default: all that are open.")
  private List<Long> numbers = new ArrayList<>();

  @Option(
      names = "--table",
      paramLabel = "TABLE",
      description = "Only the rejects that are known to belong to this table.")
  private @Nullable String tableName;

  /** The numbers that were named. If none were, those of all open or all dismissed rejects. */
  final List<Long> selection(Workspace workspace, boolean dismissed) {
    Rejects rejects = workspace.ledger().rejects();
    if (numbers.isEmpty()) {
      return rejects.numbers(
          dismissed, tableName == null ? null : workspace.settings().table(tableName).name());
    }
    if (tableName != null) {
      throw wrong("Name rejects by their number, or give --table, but not both.");
    }
    for (long number : numbers) {
      if (rejects.find(number).isEmpty()) {
        throw wrong(
            "There is no reject " + number + ". See their numbers with: rollforward rejects list");
      }
    }
    return numbers.stream().distinct().toList();
  }
}
