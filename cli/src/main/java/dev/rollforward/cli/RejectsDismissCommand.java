package dev.rollforward.cli;

import java.util.List;
import picocli.CommandLine.Command;

@Command(
    name = "dismiss",
    header = "Give rejects up, so that their days can pass.",
    description =
        "Their changes stay out of the snapshots. The records are kept, and can still be retried by"
            + " number.",
    footerHeading = Action.EXAMPLES,
    footer = {"  rollforward rejects dismiss 7 8", "  rollforward rejects dismiss --table orders"})
final class RejectsDismissCommand extends RejectsAction {
  @Override
  int run(Workspace workspace) {
    List<Long> numbers = selection(workspace, false);
    workspace.ledger().rejects().dismiss(numbers);
    console().result("Dismissed %s.".formatted(Console.count(numbers.size(), "reject")));
    if (!numbers.isEmpty()) {
      console().message("They are kept. See them with: rollforward rejects list --dismissed");
    }
    return ExitStatus.DONE;
  }
}
