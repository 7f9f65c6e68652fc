package dev.rollforward.ingest.changes;

import dev.rollforward.ingest.BadRecordException;
import dev.rollforward.ingest.ProgressListener;
import dev.rollforward.ingest.SourceTable;
import dev.rollforward.ingest.formats.JsonFormats;
import dev.rollforward.ingest.formats.RowFormat;
import dev.rollforward.ingest.text.Characters;
import dev.rollforward.ingest.text.CsvRecords;
import dev.rollforward.ingest.text.CsvSyntax;
import dev.rollforward.ingest.text.InputFile;
import dev.rollforward.ingest.text.JsonRecord;
import dev.rollforward.ingest.text.JsonRecords;
import dev.rollforward.ingest.text.RawRecord;
import dev.rollforward.ingest.text.TextFile;
import dev.rollforward.ingest.text.TextOptions;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One file of changes, whose format is told from its start. Its records can be read in pieces. */
public final class ChangeFile {
  private final InputFile file;
  private final IngestSession intake;
  private final ProgressListener listener;
  private final @Nullable String table;
  private final RecordFormat format;
  private final @Nullable Rows rows;
  private final long earlierRejects;
  private long lastArrival;

  private record Rows(CsvSyntax.Header header, RowFormat format) {}

  /**
   * Fails if no record of the file could be stored rightly.
   *
   * @param table for records that name none
   */
  public ChangeFile(
      InputFile file,
      TextFile text,
      TextOptions options,
      @Nullable SourceTable table,
      IngestSession intake,
      ProgressListener listener)
      throws IOException {
    this.file = file;
    this.intake = intake;
    this.listener = listener;
    this.table = table == null ? null : table.table().name();
    this.earlierRejects = intake.tally().rejected();
    CsvSyntax.Header header = headerOf(text, options);
    this.rows = header == null ? null : new Rows(header, verified(header, table));
    this.format =
        new RecordFormat(
            text.encoding(),
            header == null
                ? null
                : new RecordFormat.Csv(
                    header.text(), header.syntax().separator(), header.syntax().nullMarker()));
  }

  /**
   * Takes the records of the whole file, or of a piece that starts between two.
   *
   * @param mayGrow whether to leave a last record that is not finished
   * @return what was left, which may be no text, and the line on which that starts
   */
  public RawRecord read(Characters input, boolean mayGrow) throws IOException {
    return rows == null ? readJson(input, mayGrow) : readRows(rows, input, mayGrow);
  }

  private RawRecord readJson(Characters input, boolean mayGrow) throws IOException {
    String origin = file.fullName();
    JsonRecords records = new JsonRecords(input, mayGrow);
    for (JsonRecord next = records.next(); next != null; next = records.next()) {
      JsonRecord json = next;
      take(origin, json.raw(), () -> JsonFormats.read(json));
    }
    return records.rest();
  }

  private RawRecord readRows(Rows layout, Characters input, boolean mayGrow) throws IOException {
    String origin = file.fullName();
    boolean isStart = input.line() == 1;
    if (isStart && !layout.format().otherFields().isEmpty()) {
      listener.note(
          file.name()
              + ": left out fields that belong to no image: "
              + String.join(", ", layout.format().otherFields()));
    }
    CsvRecords records = new CsvRecords(input, layout.header(), mayGrow);
    CsvRecords.CsvRecord last = null;
    for (CsvRecords.CsvRecord next = records.next(); next != null; next = records.next()) {
      CsvRecords.CsvRecord record = next;
      take(
          origin,
          record.raw(),
          () ->
              layout.format().read(layout.header().syntax().requireNoUnstatedNull(record.cells())));
      last = record;
    }
    if (isStart) {
      records.explain(file.name(), listener);
    }
    return mayGrow && last != null && intake.withdrawHalf(lastArrival)
        ? records.restFrom(last)
        : records.rest();
  }

  private void take(String origin, RawRecord raw, ChangeLogWriter.Parser parser)
      throws IOException {
    lastArrival = intake.nextArrival();
    intake.take(new ChangeLogWriter.Arrival(origin, raw, format, lastArrival, table), parser);
    IngestTally tally = intake.tally();
    if (tally.rejected() - earlierRejects >= IngestSession.MAX_REJECTS) {
      throw new IOException(
          "by line %s, %s records were rejected, so the settings are likely wrong. The first was %s"
              .formatted(raw.line(), tally.rejected(), tally.firstRejects().get(0)));
    }
  }

  /** Null for JSON. */
  static CsvSyntax.@Nullable Header headerOf(TextFile text, TextOptions options)
      throws IOException {
    CsvSyntax.Header header =
        text.startsAsJson()
            ? null
            : CsvSyntax.findHeader(text, options, RowFormat::isHeader).orElse(null);
    if (header == null && !text.startsAsJson() && !text.hasJsonLines() && !text.isBlank()) {
      throw new IOException(
          "it is neither JSON, nor CSV with the plugin's record_id, optype and readtime or DTS's"
              + " record_id, operation_flag, utc_timestamp, before_flag and after_flag in its"
              + " header. For a table's dump, use: rollforward load");
    }
    return header;
  }

  private static RowFormat verified(CsvSyntax.Header header, @Nullable SourceTable table)
      throws IOException {
    RowFormat format = RowFormat.of(header.names());
    try {
      format.verify(table);
      return format;
    } catch (BadRecordException e) {
      throw new IOException(e.getMessage(), e);
    }
  }
}
