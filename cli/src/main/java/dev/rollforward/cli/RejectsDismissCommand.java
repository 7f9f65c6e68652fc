package dev.rollforward.cli;

import dev.rollforward.model.Plural;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
    name = "dismiss",
    header = "Dismiss rejects, so that their days can pass.",
    description =
        "Their changes stay out of the snapshots. The records are kept, and can still be retried by"
            + " number.",
    footer = {"  rollforward rejects dismiss 7 8", "  rollforward rejects dismiss --table orders"})
final class RejectsDismissCommand extends RejectSelectionCommand {
  @Override
  int run(Workspace workspace) {
    List<Long> numbers = selection(workspace, false);
    workspace.ledger().rejects().dismiss(numbers);
    console().result("Dismissed %s.".formatted(Plural.of(numbers.size(), "reject")));
    if (!numbers.isEmpty()) {
      console().message("They are kept. See them with: rollforward rejects list --dismissed");
    }
    return ExitStatus.DONE;
  }
}
