package dev.rollforward.scheduler;

import static java.util.Objects.requireNonNull;

import dev.rollforward.ingest.BadInputException;
import dev.rollforward.ingest.ProgressListener;
import dev.rollforward.ingest.changes.IngestTally;
import dev.rollforward.ingest.source.Source;
import dev.rollforward.ledger.JobStatus;
import dev.rollforward.ledger.Lease;
import dev.rollforward.model.Day;
import dev.rollforward.pipeline.SourceReader;
import java.time.Duration;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads one source again and again. */
final class SourceChore extends Chore implements ProgressListener {
  private final Source source;
  private final SourceReader reader;
  private final Runnable dayIsComplete;
  private final Set<String> skippedTables = new HashSet<>();
  private @Nullable Day completeBefore;

  SourceChore(Shift shift, Source source, Runnable dayIsComplete) {
    super(shift);
    this.source = source;
    this.reader = new SourceReader(shift.pipeline(), source, this);
    this.dayIsComplete = dayIsComplete;
  }

  @Override
  Duration work(boolean fired) {
    IngestTally tally = new IngestTally();
    shift.log().at("source=\"%s\"".formatted(source.name()));
    try (Lease lease = shift.take(source.name())) {
      reader.drain(lease, tally, false, shift::stopIfAsked);
      shift.ledger().serviceState().clear(source.name());
    } catch (BadInputException someIsUnreadable) {
      // No pause would mend that, and the rest of the source must not wait for it.
      complain(requireNonNull(someIsUnreadable.getMessage()));
    }
    // Not after a fault, since the tally also counts what was only buffered.
    log(tally);
    Day day =
        shift
            .ledger()
            .watermarks()
            .slowest(source.name())
            .map(mark -> Day.of(mark.until(), shift.pipeline().settings().timezone()))
            .orElse(null);
    if (!Objects.equals(day, completeBefore)) {
      completeBefore = day;
      dayIsComplete.run();
    }
    return shift.schedule().poll();
  }

  @Override
  void failed(String message, boolean isLasting) {
    shift.postFault(source.name(), message, isLasting);
  }

  private void complain(String message) {
    JobStatus known = shift.ledger().serviceState().jobStatuses().get(source.name());
    if (known == null || !known.message().equals(message)) {
      shift.log().error(message);
      failed(message, true);
    }
  }

  private void log(IngestTally tally) {
    tally
        .stored()
        .forEach(
            (table, days) ->
                days.forEach(
                    (day, records) ->
                        shift
                            .log()
                            .info(
                                "table=%s day=%s Archived records: %s."
                                    .formatted(table, day, records))));
    tally.skipped().forEach(shift.ledger().serviceState()::countSkipped);
    tally.skipped().keySet().stream()
        .filter(skippedTables::add)
        .forEach(
            table ->
                shift
                    .log()
                    .warn(
                        "Skipping the records of %s, which is no table's source-table."
                            .formatted(table)));
    if (tally.rejected() > 0) {
      shift
          .log()
          .warn(
              "Rejected records: %s. See them with: rollforward rejects list"
                  .formatted(tally.rejected()));
    }
  }

  @Override
  public void progress(String input, long done, long size) {}

  @Override
  public void note(String message) {
    shift.log().info(message);
  }
}
