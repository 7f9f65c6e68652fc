package dev.rollforward.cli;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rollforward.ingest.changelog.RecordFormat;
import dev.rollforward.ingest.changelog.Reject;
import dev.rollforward.ingest.text.LosslessText;
import dev.rollforward.model.RollforwardException;
import dev.rollforward.model.SafeText;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "list",
    header = "Show each reject with its origin and reason.",
    footer = {
      "  rollforward rejects list --table orders",
      "  rollforward rejects list 7 --raw > to-fix.jsonl"
    })
final class RejectsListCommand extends RejectSelectionCommand {
  private static final int SHOWN_CHARACTERS = 500;

  @Option(
      names = "--dismissed",
      description = "Show the dismissed rejects instead of the open ones.")
  private boolean dismissed;

  @Option(names = "--json", description = "Print one JSON object for each reject, one to a line.")
  private boolean json;

  @Option(
      names = "--raw",
      description = "Print only the records, byte for byte, so that you can fix and ingest them.")
  private boolean raw;

  private RecordFormat.@Nullable Csv lastHeader;

  @Override
  int run(Workspace workspace) {
    if (json && raw) {
      throw wrong("Give --json or --raw, but not both.");
    }
    List<Long> numbers = selection(workspace, dismissed);
    for (long number : numbers) {
      workspace.ledger().rejects().find(number).ifPresent(reject -> show(number, reject));
    }
    if (numbers.isEmpty()) {
      console().message(dismissed ? "No rejects were dismissed." : "There are no open rejects.");
    } else if (!raw && !json && !dismissed) {
      console()
          .message(
              "Fix the settings and run: rollforward rejects retry\n"
                  + "Or dismiss them with: rollforward rejects dismiss");
    }
    return ExitStatus.DONE;
  }

  private void show(long number, Reject reject) {
    if (raw) {
      showRaw(reject);
    } else if (json) {
      console().resultWriter().println(toJson(number, reject));
    } else {
      String text = reject.text();
      String shown =
          text.length() > SHOWN_CHARACTERS ? text.substring(0, SHOWN_CHARACTERS) + "..." : text;
      String table = Objects.toString(reject.table(), "unknown");
      String committed = Objects.toString(reject.committed(), "at an unknown time");
      console().result(number + "  " + reject.origin());
      console().result("  table %s, committed %s".formatted(table, committed));
      console().result("  %s\n  %s\n".formatted(reject.reason(), SafeText.printable(shown)));
    }
  }

  private void showRaw(Reject reject) {
    RecordFormat.Csv csv = reject.format().csv();
    String header = csv == null || csv.equals(lastHeader) ? "" : csv.header() + "\n";
    lastHeader = csv;
    try {
      console()
          .resultBytes()
          .write(LosslessText.encode(header + reject.text() + "\n", reject.format().encoding()));
    } catch (IOException e) {
      throw new RollforwardException("Cannot write to standard output: " + e.getMessage() + ".", e);
    }
  }

  private static ObjectNode toJson(long number, Reject reject) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("number", number)
        .put("table", reject.table())
        .put("committed", Objects.toString(reject.committed(), null))
        .put("file", reject.file())
        .put("line", reject.line())
        .put("reason", reject.reason())
        .put("record", new String(reject.bytes(), reject.format().encoding()));
  }
}
