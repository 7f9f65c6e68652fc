package dev.rollforward.ingest.changes;

import dev.rollforward.ingest.BadRecordException;
import dev.rollforward.ingest.ProgressListener;
import dev.rollforward.ingest.formats.JsonFormats;
import dev.rollforward.ingest.formats.NoChange;
import dev.rollforward.ingest.formats.RowFormat;
import dev.rollforward.ingest.formats.SchemaHint;
import dev.rollforward.ingest.text.CsvRecords;
import dev.rollforward.ingest.text.CsvSyntax;
import dev.rollforward.ingest.text.InputFile;
import dev.rollforward.ingest.text.JsonRecord;
import dev.rollforward.ingest.text.JsonRecords;
import dev.rollforward.ingest.text.RawRecord;
import dev.rollforward.ingest.text.TextFile;
import dev.rollforward.ingest.text.TextOptions;
import java.io.IOException;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Reads a file of changes with no settings, to see which tables and columns it has. */
public final class ChangeSample {
  private ChangeSample() {}

  /** The table is null where the record names none. */
  public interface Observer {
    void see(@Nullable String table, String commitTime, SchemaHint sketch) throws IOException;
  }

  /** Returns how many records could not be read. */
  public static long read(
      InputFile file, TextOptions options, ProgressListener listener, Observer observer)
      throws IOException {
    file.requireReadable();
    long broken = 0;
    try (TextFile text = TextFile.open(file, options.encoding(), listener)) {
      CsvSyntax.Header header = ChangeFile.headerOf(text, options);
      if (header == null) {
        JsonRecords records = new JsonRecords(text.reader());
        for (JsonRecord next = records.next(); next != null; next = records.next()) {
          JsonRecord json = next;
          broken += show(json.raw(), text.encoding(), () -> JsonFormats.read(json), observer);
        }
      } else {
        RowFormat format = RowFormat.of(header.names());
        CsvRecords records = new CsvRecords(text.reader(), header);
        for (CsvRecords.CsvRecord next = records.next(); next != null; next = records.next()) {
          CsvRecords.CsvRecord record = next;
          broken +=
              show(record.raw(), text.encoding(), () -> format.read(record.cells()), observer);
        }
      }
    }
    return broken;
  }

  private static int show(
      RawRecord raw, Charset encoding, ChangeLogWriter.Parser parser, Observer observer)
      throws IOException {
    try {
      raw.requireDecoded(encoding);
      Envelope envelope = parser.parse();
      if (!(envelope instanceof NoChange)) {
        observer.see(envelope.table(), envelope.commitTime(), envelope.sketch());
      }
      return 0;
    } catch (BadRecordException ignored) {
      // The ingest will keep it, and say why.
      return 1;
    }
  }
}
