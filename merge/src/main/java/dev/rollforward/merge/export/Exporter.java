package dev.rollforward.merge.export;

import static java.util.Objects.requireNonNull;

import dev.rollforward.model.Column;
import dev.rollforward.model.Partition;
import dev.rollforward.model.Table;
import dev.rollforward.sql.Scratch;
import dev.rollforward.sql.SnapshotStatements;
import dev.rollforward.sql.Sql;
import dev.rollforward.warehouse.RowWriter;
import dev.rollforward.warehouse.Session;
import dev.rollforward.warehouse.Warehouse;
import dev.rollforward.warehouse.embedded.ParquetFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.UUID;
import java.util.function.LongConsumer;

/**
 * Writes one snapshot to a stream or a file.
 *
 * @param progress receives the number of rows written so far
 */
public record Exporter(
    Warehouse warehouse,
    ParquetFiles parquet,
    Table table,
    Partition snapshot,
    LongConsumer progress) {

  /** Returns the number of rows. The stream is flushed and left open. */
  public long toStream(ExportFormat format, OutputStream target) throws IOException {
    Sql query = new SnapshotStatements(warehouse.dialect(), Scratch.unique(table)).export(snapshot);
    List<Column> columns = table.columns();
    try (Session session = warehouse.openSession()) {
      long rows =
          switch (format) {
            case CSV -> writeRows(session, query, new CsvExport(target, columns));
            case JSONL -> writeRows(session, query, new JsonLinesExport(target, columns));
            case PARQUET -> parquet.write(session, query, columns, target, progress);
          };
      target.flush();
      return rows;
    } catch (UncheckedIOException e) {
      throw new IOException(requireNonNull(e.getCause()).getMessage(), e);
    }
  }

  /** A regular file appears complete or not at all. A pipe or a device is written directly. */
  public long toFile(ExportFormat format, Path file) throws IOException {
    if (Files.exists(file) && !Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)) {
      try (OutputStream target = Files.newOutputStream(file)) {
        return toStream(format, target);
      }
    }
    Path folder = requireNonNull(file.toAbsolutePath().getParent());
    if (!Files.isDirectory(folder)) {
      throw new NoSuchFileException(folder.toString());
    }
    Path temporary = folder.resolve(".rollforward-" + UUID.randomUUID() + ".tmp");
    temporary.toFile().deleteOnExit();
    try {
      long rows;
      try (OutputStream target = Files.newOutputStream(temporary)) {
        rows = toStream(format, target);
      }
      Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
      return rows;
    } finally {
      Files.deleteIfExists(temporary);
    }
  }

  private long writeRows(Session session, Sql query, RowWriter writer) {
    try (writer) {
      return session.writeRows(query, writer, progress);
    }
  }
}
