package dev.rollforward.pipeline.ingest;

import static java.util.stream.Collectors.toMap;

import dev.rollforward.ingest.changelog.IngestTally;
import dev.rollforward.ingest.changelog.Reject;
import dev.rollforward.ingest.changelog.RejectRetry;
import dev.rollforward.ingest.datahub.DataHubTopics;
import dev.rollforward.ingest.text.TextOptions;
import dev.rollforward.ingest.values.Notation;
import dev.rollforward.ledger.Rejects;
import dev.rollforward.pipeline.Pipeline;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Ingests rejects again under the present settings. It needs no lease: it only appends to the logs,
 * and a reject is removed only after its record is stored.
 */
public final class RetryRejects {
  private static final int SHOWN_REASONS = 5;

  public record Retried(IngestTally stored, int wentThrough, int stillRejected) {}

  private RetryRejects() {}

  public static Retried run(
      Pipeline pipeline, List<Long> numbers, TextOptions text, Notation notation) {
    Rejects rejects = pipeline.ledger().rejects();
    DataHubTopics topics = pipeline.dataHub();
    RejectRetry retry =
        new RejectRetry(
            pipeline.warehouse(),
            IngestFiles.allTables(pipeline, notation),
            text,
            topics.openDestinations(table -> true),
            pipeline.ledger(),
            topics::reread);
    // The arrival number of each reject that went through, by the reject's number.
    Map<Long, Optional<Long>> wentThrough = new LinkedHashMap<>();
    long failed = 0;
    for (long number : numbers) {
      pipeline.caller().progress("the rejects", wentThrough.size() + failed, numbers.size());
      Optional<Reject> reject = rejects.find(number);
      List<Reject> remaining = reject.map(retry::retry).orElse(List.of());
      if (remaining.isEmpty()) {
        wentThrough.put(number, reject.map(Reject::arrival));
        continue;
      }
      if (!remaining.equals(reject.stream().toList())) {
        // Another table may have taken the record. That must be stored before the reject changes.
        retry.flush();
        rejects.replaceAfterRetry(Map.of(number, remaining));
      }
      if (failed++ < SHOWN_REASONS) {
        Reject first = remaining.get(0);
        pipeline.caller().note("%s  %s: %s".formatted(number, first.origin(), first.reason()));
      }
    }
    // One image of an update stays rejected if its other image did not go through.
    Set<Long> unpaired = retry.unpairedArrivals();
    wentThrough.values().removeIf(arrival -> arrival.filter(unpaired::contains).isPresent());
    IngestTally stored = retry.flush();
    rejects.replaceAfterRetry(
        wentThrough.keySet().stream().collect(toMap(number -> number, number -> List.of())));
    return new Retried(stored, wentThrough.size(), numbers.size() - wentThrough.size());
  }
}
