package dev.rollforward.ingest.changes;

import dev.rollforward.ingest.BadRecordException;
import dev.rollforward.ingest.SourceTable;
import dev.rollforward.ingest.formats.JsonFormats;
import dev.rollforward.ingest.formats.NoChange;
import dev.rollforward.ingest.text.Characters;
import dev.rollforward.ingest.text.JsonRecord;
import dev.rollforward.ingest.text.JsonRecords;
import dev.rollforward.ingest.text.LosslessText;
import dev.rollforward.ingest.text.RawRecord;
import dev.rollforward.model.RollforwardException;
import dev.rollforward.warehouse.Warehouse;
import java.io.IOException;
import java.nio.charset.Charset;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Numbers the records of one ingest as they arrive, archives them and keeps their rejects. */
public final class IngestSession {
  /** So many rejects from one input mean that the settings are wrong. */
  public static final long MAX_REJECTS = 100_000;

  private static final long ARRIVALS_PER_RESERVATION = 1_000_000;
  private static final long REJECT_BATCH_CHARACTERS = 2_000_000;

  private final IngestTally tally;
  private final ChangeLogWriter archiver;
  private final IngestJournal journal;
  private final List<Reject> rejects = new ArrayList<>();
  private long rejectCharacters;
  private long undecoded;
  private long beyondAscii;
  private long nextArrival;
  private long arrivalsLeft;

  public IngestSession(
      Warehouse warehouse,
      List<SourceTable> tables,
      List<Destination> destinations,
      IngestJournal journal) {
    this(warehouse, tables, destinations, journal, new IngestTally());
  }

  /** Adds to a tally that other intakes may share. */
  public IngestSession(
      Warehouse warehouse,
      List<SourceTable> tables,
      List<Destination> destinations,
      IngestJournal journal,
      IngestTally tally) {
    this.tally = tally;
    this.archiver = new ChangeLogWriter(warehouse, tables, destinations, journal, tally);
    this.journal = journal;
  }

  public IngestTally tally() {
    return tally;
  }

  /** Takes a record of one table. Its origin, text and format are what a reject would keep. */
  public void take(
      String origin, RawRecord raw, RecordFormat format, String table, Envelope record) {
    take(new ChangeLogWriter.Arrival(origin, raw, format, nextArrival(), table), () -> record);
  }

  /** Takes a message of any number of JSON records. The table is for those that name none. */
  public void takeMessage(
      String origin,
      long offset,
      byte @Nullable [] message,
      Charset encoding,
      @Nullable SourceTable table) {
    String text = message == null ? "" : LosslessText.decode(message, encoding);
    RecordFormat format = new RecordFormat(encoding, null);
    String named = table == null ? null : table.table().name();
    Function<String, ChangeLogWriter.Arrival> arrival =
        part ->
            new ChangeLogWriter.Arrival(
                origin, new RawRecord(part, offset), format, nextArrival(), named);
    try {
      JsonRecords records = new JsonRecords(new Characters(text), false);
      JsonRecord json = records.next();
      if (json == null) {
        tally.countPassedOver(NoChange.TOMBSTONE.kind());
      }
      for (; json != null; json = records.next()) {
        takeJson(arrival.apply(json.raw().text()), json);
      }
    } catch (IOException tooLong) {
      take(
          arrival.apply(text),
          () -> {
            throw new BadRecordException(RollforwardException.reasonOf(tooLong), tooLong);
          });
    }
  }

  private void takeJson(ChangeLogWriter.Arrival arrival, JsonRecord json) {
    boolean isSuspect = isInSuspectEncoding(json.raw().text());
    take(
        arrival,
        () -> {
          if (isSuspect) {
            throw RawRecord.notText(arrival.format().encoding());
          }
          return JsonFormats.read(json);
        });
  }

  /**
   * In the wrong encoding some records decode by chance. Once most do not, none beyond ASCII is
   * trusted.
   */
  private boolean isInSuspectEncoding(String record) {
    boolean isUndecoded = LosslessText.hasLoneSurrogate(record);
    if (!isUndecoded && (undecoded == 0 || record.chars().allMatch(character -> character < 128))) {
      return false;
    }
    undecoded += isUndecoded ? 1 : 0;
    return 2 * undecoded > ++beyondAscii;
  }

  /**
   * Keeps a reject in the place of records that are lost. It has no commit time, so it counts
   * against every day so far.
   */
  public void takeGap(
      String origin, long first, RecordFormat format, @Nullable SourceTable table, String what) {
    keep(
        List.of(
            new Reject(
                origin,
                first,
                format,
                "",
                nextArrival(),
                table == null ? null : table.table().name(),
                null,
                "an accepted gap: "
                    + what
                    + ". Dismiss this once files or a load hold those changes")));
  }

  void take(ChangeLogWriter.Arrival arrival, ChangeLogWriter.Parser parser) {
    keep(archiver.archive(arrival, parser, false));
  }

  /**
   * Takes back the last record if it is half of an update, so that it can be read again with the
   * other.
   */
  boolean withdrawHalf(long arrival) {
    return archiver.withdrawHalf(arrival);
  }

  private void keep(List<Reject> more) {
    for (Reject reject : more) {
      tally.countRejected(reject);
      rejects.add(reject);
      rejectCharacters += reject.text().length() + reject.reason().length();
    }
    if (rejectCharacters > REJECT_BATCH_CHARACTERS) {
      keepRejects();
    }
  }

  /** The commit time of the last change that was stored since the last call, if any was. */
  public @Nullable Instant takeLastCommit() {
    return archiver.takeLastCommit();
  }

  long nextArrival() {
    if (arrivalsLeft == 0) {
      nextArrival = journal.reserveArrivals(ARRIVALS_PER_RESERVATION);
      arrivalsLeft = ARRIVALS_PER_RESERVATION;
    }
    arrivalsLeft--;
    return nextArrival++;
  }

  /** Once this returns, every record taken is durable: in the rejects, or wherever it goes. */
  public void flush() {
    keep(archiver.takeLoneHalves());
    keepRejects();
    archiver.flush();
  }

  private void keepRejects() {
    if (!rejects.isEmpty()) {
      journal.keep(List.copyOf(rejects));
      rejects.clear();
      rejectCharacters = 0;
    }
  }
}
