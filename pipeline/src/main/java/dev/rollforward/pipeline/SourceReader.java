package dev.rollforward.pipeline;

import static java.util.stream.Collectors.joining;

import dev.rollforward.ingest.BadInputException;
import dev.rollforward.ingest.ProgressListener;
import dev.rollforward.ingest.SourceTable;
import dev.rollforward.ingest.changes.Destination;
import dev.rollforward.ingest.changes.IngestSession;
import dev.rollforward.ingest.changes.IngestTally;
import dev.rollforward.ingest.source.PollContext;
import dev.rollforward.ingest.source.ReadProgress;
import dev.rollforward.ingest.source.Source;
import dev.rollforward.ledger.Lease;
import dev.rollforward.ledger.Ledger;
import dev.rollforward.ledger.Watermarks;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Drains one source, as often as it is asked to, and records up to when that leaves the log
 * complete.
 */
public final class SourceReader {
  private final Pipeline pipeline;
  private final Source source;
  private final ProgressListener feedback;
  private @Nullable List<Destination> destinations;

  public SourceReader(Pipeline pipeline, Source source, ProgressListener feedback) {
    this.pipeline = pipeline;
    this.source = source;
    this.feedback = feedback;
  }

  /**
   * After a failure the tally still says what was taken.
   *
   * @param lease on the source's name, since two drains at once would put each other's positions
   *     back
   * @param stop ends the drain by throwing
   */
  public void drain(Lease lease, IngestTally tally, boolean acceptsGaps, Runnable stop) {
    Ledger ledger = pipeline.ledger();
    List<SourceTable> tables =
        pipeline.settings().tables().stream()
            .filter(table -> source.feeds(table.name()))
            .map(table -> pipeline.verified(table).source())
            .toList();
    List<Destination> open =
        destinations != null
            ? destinations
            : pipeline.settings().dataHub().openDestinations(source::feeds, pipeline.sleeper());
    // Kept only after a success: a failure leaves tuples in them that the next drain reads again.
    destinations = null;
    Instant start = pipeline.clock().instant();
    List<ReadProgress> reaches =
        source.poll(
            new PollContext(
                new IngestSession(pipeline.warehouse(), tables, open, ledger, tally),
                ledger.positions(),
                ledger.filePositions(),
                acceptsGaps,
                start,
                pipeline.sleeper(),
                feedback,
                () -> {
                  stop.run();
                  lease.confirm();
                }));
    destinations = open;
    ledger
        .watermarks()
        .advance(
            source.name(),
            (reaches.isEmpty() ? List.of(ReadProgress.toItsEnd("", null)) : reaches)
                .stream().map(reach -> markOf(reach, start)).toList());
    String faults =
        reaches.stream()
            .filter(ReadProgress::isFault)
            .map(ReadProgress::unread)
            .limit(5)
            .collect(joining(".\n  "));
    if (!faults.isEmpty()) {
      throw new BadInputException(
          "Cannot read all of the %s:\n  %s.\nThe rest was read, and no later day is complete until this is mended or taken away."
              .formatted(source.name(), faults));
    }
  }

  private Watermarks.Mark markOf(ReadProgress reach, Instant start) {
    Instant until =
        reach.unread() == null
            ? start.minus(pipeline.settings().schedule().grace())
            : Instant.EPOCH;
    Instant lastCommit = reach.lastCommit();
    // A commit time in the future proves nothing.
    if (lastCommit != null
        && lastCommit.isAfter(until)
        && !lastCommit.isAfter(pipeline.clock().instant())) {
      until = lastCommit;
    }
    return new Watermarks.Mark(reach.part(), until, reach.unread());
  }
}
