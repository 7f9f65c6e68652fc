package dev.rollforward.cli;

import dev.rollforward.ingest.changes.IngestTally;
import dev.rollforward.ingest.changes.Reject;
import dev.rollforward.ingest.changes.RejectRetry;
import dev.rollforward.ingest.datahub.DataHubTopics;
import dev.rollforward.ingest.text.TextOptions;
import dev.rollforward.ledger.Rejects;
import java.nio.charset.Charset;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "retry",
    header = "Ingest rejects again, under the present settings.",
    description =
        "Each keeps its place in the order of arrival. One that still does not fit stays.",
    footerHeading = Action.EXAMPLES,
    footer = {"  rollforward rejects retry", "  rollforward rejects retry 7 --encoding GBK"})
final class RejectsRetryCommand extends RejectsAction {
  private static final int SHOWN_REASONS = 5;

  @Option(
      names = "--encoding",
      paramLabel = "NAME",
      description = "For records that could not be decoded.")
  private @Nullable Charset encoding;

  @Option(
      names = "--null",
      paramLabel = "TEXT",
      description = "An unquoted CSV cell that means NULL.")
  private @Nullable String nullMarker;

  @Mixin private NotationOptions notation;

  @Override
  int run(Workspace workspace) {
    Rejects rejects = workspace.ledger().rejects();
    DataHubTopics topics = workspace.settings().dataHub();
    RejectRetry retry =
        new RejectRetry(
            workspace.warehouse(),
            workspace.verifiedSources(notation.toNotation()),
            new TextOptions(encoding, null, nullMarker),
            topics.openDestinations(table -> true, main().host().sleeper()),
            workspace.ledger(),
            topics::reread);
    Map<Long, List<Reject>> wentThrough = new LinkedHashMap<>();
    Map<Long, Long> arrivals = new HashMap<>();
    List<Long> numbers = selection(workspace, false);
    long left = 0;
    for (long number : numbers) {
      console().progress("the rejects", wentThrough.size() + left, numbers.size());
      Optional<Reject> reject = rejects.find(number);
      List<Reject> faults = reject.map(retry::retry).orElse(List.of());
      if (faults.isEmpty()) {
        wentThrough.put(number, faults);
        reject.ifPresent(found -> arrivals.put(number, found.arrival()));
        continue;
      }
      if (!faults.equals(reject.stream().toList())) {
        // Another table may have taken the record, which must be durable before this one forgets
        // it.
        retry.flush();
        rejects.replace(Map.of(number, faults));
      }
      if (left++ < SHOWN_REASONS) {
        console()
            .message(
                "%s  %s: %s".formatted(number, faults.get(0).origin(), faults.get(0).reason()));
      }
    }
    Set<Long> leftBehind = retry.leftBehind();
    wentThrough.keySet().removeIf(number -> leftBehind.contains(arrivals.get(number)));
    left = (long) numbers.size() - wentThrough.size();
    IngestTally tally = retry.flush();
    rejects.replace(wentThrough);
    IngestCommand.showStored(console(), tally);
    console()
        .result(
            "Retried %s: %s went through, %s still rejected."
                .formatted(Console.count(numbers.size(), "reject"), wentThrough.size(), left));
    return ExitStatus.done(left > 0);
  }
}
