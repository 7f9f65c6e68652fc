package dev.rollforward.ingest.changes;

import static java.util.Objects.requireNonNull;

import dev.rollforward.ingest.BadRecordException;
import dev.rollforward.ingest.SourceTable;
import dev.rollforward.ingest.formats.NoChange;
import dev.rollforward.ingest.text.RawRecord;
import dev.rollforward.model.BusinessCalendar;
import dev.rollforward.model.CommitTime;
import dev.rollforward.model.Day;
import dev.rollforward.model.SafeText;
import dev.rollforward.warehouse.Warehouse;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Takes one record at a time to the logs of its tables, or says why it cannot go there. */
final class ChangeLogWriter {
  private final TableRouter router;
  private final LogBuffer buffer;
  private final List<Destination> destinations;
  private final IngestTally tally;
  private final UpdateImagePairer halves = new UpdateImagePairer();
  private @Nullable CommitTime lastCommit;
  private @Nullable BusinessCalendar lastCalendar;

  ChangeLogWriter(
      Warehouse warehouse,
      List<SourceTable> tables,
      List<Destination> destinations,
      IngestJournal journal,
      IngestTally tally) {
    this.destinations = destinations;
    this.router = new TableRouter(tables, journal);
    this.buffer = new LogBuffer(warehouse);
    this.tally = tally;
  }

  /** Reads a record as far as its envelope. */
  interface Parser {
    Envelope parse() throws BadRecordException;
  }

  /** A record as it came. The table is the one that the user named, if any. */
  record Arrival(
      String file, RawRecord raw, RecordFormat format, long number, @Nullable String table) {
    Reject reject(@Nullable String known, @Nullable CommitTime committed, String reason) {
      return new Reject(file, raw.line(), format, raw.text(), number, known, committed, reason);
    }
  }

  /**
   * Archives a record, and returns a reject for each table that could not take it.
   * UpdateImagePairer of earlier updates can be among them.
   *
   * @param onlyNamedTable whether to keep it from other tables that have the same source
   */
  List<Reject> archive(Arrival arrival, Parser parser, boolean onlyNamedTable) {
    try {
      Envelope envelope = parseDecoded(arrival, parser);
      if (envelope instanceof NoChange nothing) {
        tally.countPassedOver(nothing.kind());
        return List.of();
      }
      List<Reject> rejects = new ArrayList<>(0);
      for (ChangeHandler handler : targets(arrival, envelope, onlyNamedTable)) {
        store(arrival, envelope, handler, rejects);
      }
      rejects.addAll(halves.takeLone(false));
      return rejects;
    } catch (BadRecordException e) {
      // Broken JSON could be any table's, whatever the user named.
      boolean tableIsSure = onlyNamedTable || arrival.format().csv() != null;
      return List.of(arrival.reject(tableIsSure ? arrival.table() : null, null, reasonOf(e)));
    }
  }

  @Nullable Instant takeLastCommit() {
    Instant last = lastCommit == null ? null : requireNonNull(lastCalendar).instantOf(lastCommit);
    lastCommit = null;
    return last;
  }

  /** The rejects of all halves that still wait for their other. */
  List<Reject> takeLoneHalves() {
    return halves.takeLone(true);
  }

  boolean withdrawHalf(long arrival) {
    return halves.withdraw(arrival);
  }

  void flush() {
    buffer.flush();
    destinations.forEach(Destination::flush);
  }

  private static Envelope parseDecoded(Arrival arrival, Parser parser) throws BadRecordException {
    arrival.raw().requireDecoded(arrival.format().encoding());
    return parser.parse();
  }

  private List<ChangeHandler> targets(Arrival arrival, Envelope envelope, boolean onlyNamedTable)
      throws BadRecordException {
    String sourceName = onlyNamedTable ? null : envelope.table();
    if (sourceName != null) {
      List<ChangeHandler> handlers = router.route(sourceName);
      if (handlers.isEmpty()) {
        tally.countSkipped(sourceName);
      }
      return handlers;
    }
    String table = arrival.table();
    if (table == null) {
      throw new BadRecordException("it names no table. Ingest its file with --table");
    }
    return List.of(
        router
            .named(table)
            .orElseThrow(() -> new BadRecordException("the settings have no table " + table)));
  }

  private void store(
      Arrival arrival, Envelope envelope, ChangeHandler handler, List<Reject> rejects) {
    String table = handler.source().table().name();
    CommitTime committed = null;
    try {
      committed = handler.commitTime(envelope.commitTime());
      Change change = envelope.open(handler.source());
      if (!envelope.isHalf()) {
        store(change, committed, arrival.number(), handler);
      } else {
        storeHalf(new UpdateImagePairer.Half(arrival, table, committed, change), handler, rejects);
      }
    } catch (BadRecordException e) {
      rejects.add(arrival.reject(table, committed, reasonOf(e)));
    }
  }

  private void storeHalf(UpdateImagePairer.Half half, ChangeHandler handler, List<Reject> rejects) {
    UpdateImagePairer.Outcome outcome = halves.add(half);
    if (outcome == UpdateImagePairer.NotWhole.IS_REPEAT) {
      tally.countPassedOver("repeated rows of DTS updates");
    } else if (outcome instanceof UpdateImagePairer.Whole whole) {
      try {
        store(whole.change(), half.committed(), half.arrival().number(), handler);
      } catch (BadRecordException e) {
        rejects.add(whole.before().reject(reasonOf(e)));
        rejects.add(whole.after().reject(reasonOf(e)));
      }
    }
  }

  private void store(Change change, CommitTime committed, long arrival, ChangeHandler handler)
      throws BadRecordException {
    String table = handler.source().table().name();
    @Nullable Object[] row = handler.toLogRow(change, committed, arrival);
    Day day = handler.dayOf(committed);
    buffer.add(handler.log(), day, row);
    tally.countStored(table, day);
    lastCommit = committed;
    lastCalendar = handler.source().calendar();
    forward(table, change, committed);
    if (change.doubt() != null) {
      throw new BadRecordException("it is in the log, but " + change.doubt());
    }
  }

  /** To all of the table's destinations or to none, so that a retry repeats it in none. */
  private void forward(String table, Change change, CommitTime committed)
      throws BadRecordException {
    List<Runnable> deliveries = new ArrayList<>(0);
    for (Destination destination : destinations) {
      if (destination.table().equals(table)) {
        deliveries.add(destination.prepare(change, committed));
      }
    }
    deliveries.forEach(Runnable::run);
  }

  private static String reasonOf(BadRecordException fault) {
    return SafeText.printable(requireNonNull(fault.getMessage()));
  }
}
