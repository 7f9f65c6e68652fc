package dev.rollforward.ingest.dump;

import dev.rollforward.ingest.BadRecordException;
import dev.rollforward.ingest.ProgressListener;
import dev.rollforward.ingest.table.SourceTable;
import dev.rollforward.ingest.text.InputFile;
import dev.rollforward.ingest.values.Times;
import dev.rollforward.warehouse.embedded.ParquetFiles;
import dev.rollforward.warehouse.embedded.ParquetFiles.FileColumn;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;

/**
 * Reads Parquet dumps. Their values go through the same checks as text, because a cast would round
 * them.
 */
final class ParquetDump {
  private static final int MAX_EXACT_PRECISION = 38;
  private static final Pattern NESTED =
      Pattern.compile("(STRUCT|MAP|UNION)\\(.*|.*\\]|VARIANT", Pattern.DOTALL);

  private final SourceTable source;
  private final ParquetFiles files;
  private final ProgressListener listener;

  ParquetDump(SourceTable source, ParquetFiles files, ProgressListener listener) {
    this.source = source;
    this.files = files;
    this.listener = listener;
  }

  void read(InputFile file, DumpReader.RowSink sink) {
    List<FileColumn> stored = files.describe(file.path());
    DumpColumns columns = match(file, stored);
    String counted = "rows of " + file.name();
    ZoneId instantZone = source.notation().instantZone();
    AtomicLong rows = new AtomicLong();
    files.read(
        file.path(),
        stored,
        (values, number) -> {
          try {
            for (int i = 0; i < values.length; i++) {
              if (stored.get(i).holdsInstants()
                  && instantZone != null
                  && values[i] instanceof String utc) {
                values[i] = wallTime(stored.get(i), utc, instantZone);
              }
            }
            sink.accept(columns.toRow(Arrays.asList(values)), number);
          } catch (BadRecordException e) {
            throw DumpReader.errorAt(file, "row " + number, e);
          }
          listener.progress(counted, rows.incrementAndGet(), 0);
        });
  }

  private static String wallTime(FileColumn column, String utc, ZoneId zone)
      throws BadRecordException {
    try {
      return Times.moment(utc + "Z", zone).toString();
    } catch (BadRecordException e) {
      throw new BadRecordException(column.name() + ": '" + utc + "' " + e.getMessage(), e);
    }
  }

  private DumpColumns match(InputFile file, List<FileColumn> stored) {
    try {
      DumpColumns columns = new DumpColumns(source, stored.stream().map(FileColumn::name).toList());
      columns.requireAll();
      for (int i = 0; i < stored.size(); i++) {
        if (!columns.isIgnored(i)) {
          requireExact(stored.get(i));
        }
      }
      return columns;
    } catch (BadRecordException e) {
      throw DumpReader.errorAt(file, "its schema", e);
    }
  }

  private void requireExact(FileColumn column) throws BadRecordException {
    if (NESTED.matcher(column.type()).matches()) {
      throw new BadRecordException(column.name() + " is nested, not a single value");
    }
    if (column.precision() > MAX_EXACT_PRECISION) {
      throw new BadRecordException(
          column.name() + " is a decimal of more than 38 digits, which cannot be read exactly");
    }
    if (column.holdsInstants() && source.notation().instantZone() == null) {
      throw new BadRecordException(
          column.name()
              + " holds instants, not wall times. Name the zone to read them in, as in"
              + " --instant-zone UTC");
    }
  }
}
