package dev.rollforward.ingest.changes;

import dev.rollforward.ingest.BadRecordException;
import dev.rollforward.ingest.SourceTable;
import dev.rollforward.ingest.formats.JsonFormats;
import dev.rollforward.ingest.formats.RowFormat;
import dev.rollforward.ingest.text.CsvSyntax;
import dev.rollforward.ingest.text.JsonRecord;
import dev.rollforward.ingest.text.LosslessText;
import dev.rollforward.ingest.text.RawRecord;
import dev.rollforward.ingest.text.TextOptions;
import dev.rollforward.warehouse.Warehouse;
import java.nio.charset.Charset;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts rejects through the handler again, under the present settings. */
public final class RejectRetry {
  private final IngestTally tally = new IngestTally();
  private final ChangeLogWriter archiver;
  private final @Nullable Charset encoding;
  private final @Nullable String nullMarker;
  private final Set<Long> leftBehind = new HashSet<>();
  private final Topics topics;

  /** Reads a DataHub tuple again, by the present mapping of its topic. */
  public interface Topics {
    Envelope reread(Reject reject) throws BadRecordException;
  }

  /**
   * An encoding or a NULL marker, if given, replaces the one that each record was first read in.
   */
  public RejectRetry(
      Warehouse warehouse,
      List<SourceTable> tables,
      TextOptions options,
      List<Destination> destinations,
      IngestJournal journal,
      Topics topics) {
    this.archiver = new ChangeLogWriter(warehouse, tables, destinations, journal, tally);
    this.topics = topics;
    this.encoding = options.encoding();
    this.nullMarker = options.nullMarker();
  }

  /**
   * What is still wrong with a reject; nothing if it went through. That holds only after {@link
   * #flush}.
   */
  public List<Reject> retry(Reject reject) {
    if (!reject.holdsItsRecord() || reject.text().isEmpty()) {
      return List.of(reject);
    }
    RecordFormat format = reject.format();
    String text = reject.text();
    if (encoding != null
        && (LosslessText.hasLoneSurrogate(text)
            || reject.reason().equals(RawRecord.notText(format.encoding()).getMessage()))) {
      text = LosslessText.decode(reject.bytes(), encoding);
      if (LosslessText.hasLoneSurrogate(text)) {
        return List.of(reject);
      }
      format = new RecordFormat(encoding, format.csv());
    }
    RawRecord raw = new RawRecord(text, reject.line());
    List<Reject> faults =
        archiver.archive(
            new ChangeLogWriter.Arrival(
                reject.file(), raw, format, reject.arrival(), reject.table()),
            () -> parse(reject, raw.text()),
            reject.table() != null);
    faults.stream()
        .filter(fault -> fault.arrival() != reject.arrival())
        .forEach(other -> leftBehind.add(other.arrival()));
    return faults.stream().filter(fault -> fault.arrival() == reject.arrival()).toList();
  }

  /**
   * After the last retry: the arrival numbers of rejects that seemed to go through, but were halves
   * of updates that did not.
   */
  public Set<Long> leftBehind() {
    archiver.takeLoneHalves().forEach(half -> leftBehind.add(half.arrival()));
    return leftBehind;
  }

  /** Makes the records that went through durable, and returns the tally so far. */
  public IngestTally flush() {
    archiver.flush();
    return tally;
  }

  private Envelope parse(Reject reject, String text) throws BadRecordException {
    if (reject.format().topic() != null) {
      return topics.reread(reject);
    }
    RecordFormat.Csv csv = reject.format().csv();
    if (csv == null) {
      return JsonFormats.read(new JsonRecord(new RawRecord(text, 1)));
    }
    CsvSyntax syntax =
        CsvSyntax.under(
            csv.header(), csv.separator(), nullMarker == null ? csv.nullMarker() : nullMarker);
    List<String> names = syntax.names(csv.header());
    return RowFormat.of(names).read(syntax.requireNoUnstatedNull(syntax.cells(text, names.size())));
  }
}
