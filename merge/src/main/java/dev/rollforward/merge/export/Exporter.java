package dev.rollforward.merge.export;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.rollforward.model.Column;
import dev.rollforward.model.Partition;
import dev.rollforward.model.Table;
import dev.rollforward.sql.Dialect;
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
    try (Session session = warehouse.openSession()) {
      long rows =
          format == ExportFormat.PARQUET
              ? parquet.write(
                  session, statements().export(snapshot), table.columns(), target, progress)
              : writeText(session, format == ExportFormat.JSONL, target);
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
      long rows = toNewFile(format, temporary);
      Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
      return rows;
    } finally {
      Files.deleteIfExists(temporary);
    }
  }

  private long toNewFile(ExportFormat format, Path file) throws IOException {
    if (format == ExportFormat.PARQUET) {
      // A folder that cannot be written to is reported before the work starts.
      Files.createFile(file);
      try (Session session = warehouse.openSession()) {
        return parquet.write(
            session, statements().export(snapshot), table.columns(), file, progress);
      }
    }
    try (OutputStream target = Files.newOutputStream(file)) {
      return toStream(format, target);
    }
  }

  private long writeText(Session session, boolean asJson, OutputStream target) throws IOException {
    if (warehouse.dialect() != Dialect.DUCKDB) {
      return writeRows(
          session,
          statements().export(snapshot),
          asJson
              ? new JsonLinesExport(target, table.columns())
              : new CsvExport(target, table.columns()));
    }
    EngineTextExport lines = new EngineTextExport(target, asJson);
    if (!asJson) {
      // A column's name never needs quotes.
      lines.write(
          new Object[] {
            table.columns().stream().map(Column::name).collect(joining(",", "", "\n"))
          });
    }
    return writeRows(session, statements().exportText(snapshot, asJson), lines);
  }

  private SnapshotStatements statements() {
    return new SnapshotStatements(warehouse.dialect(), Scratch.unique(table));
  }

  private long writeRows(Session session, Sql query, RowWriter writer) {
    try (writer) {
      return session.writeRows(query, writer, progress);
    }
  }
}
