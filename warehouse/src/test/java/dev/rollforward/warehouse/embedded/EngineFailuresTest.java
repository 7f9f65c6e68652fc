package dev.rollforward.warehouse.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.rollforward.model.Column;
import dev.rollforward.model.ColumnType;
import dev.rollforward.sql.ParquetStatements;
import dev.rollforward.sql.Sql;
import dev.rollforward.warehouse.RowWriter;
import dev.rollforward.warehouse.Session;
import dev.rollforward.warehouse.Warehouse;
import dev.rollforward.warehouse.WarehouseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EngineFailuresTest {
  private static final long MEMORY_BYTES = 30_000_000;
  private static final Sql LARGE_ROWS =
      sql("SELECT repeat(md5(range::VARCHAR), 1000) AS note FROM range(1000) ORDER BY hash(range)");
  private static final Sql CURRENT_LIMIT = sql("SELECT current_setting('memory_limit') AS bytes");

  @TempDir Path folder;

  @Test
  void memoryIsRaisedForLargeRowsUntilTheLastSessionEnds() {
    try (Warehouse warehouse = open(true)) {
      String usual;
      try (Session session = warehouse.openSession()) {
        usual = session.row(CURRENT_LIMIT).text("bytes");
        assertThat(session.rows(LARGE_ROWS)).hasSize(1000);
        warehouse.openSession().close();
        assertThat(session.row(CURRENT_LIMIT).text("bytes")).isNotEqualTo(usual);
      }
      try (Session session = warehouse.openSession()) {
        assertThat(session.row(CURRENT_LIMIT).text("bytes")).isEqualTo(usual);
      }
    }
  }

  @Test
  void aStatedMemoryLimitIsNeverRaised() {
    try (Warehouse warehouse = open(false);
        Session session = warehouse.openSession()) {
      assertThatThrownBy(() -> session.rows(LARGE_ROWS))
          .hasMessageContaining("warehouse.memory-limit");
    }
  }

  /** {@link DuckDbRows} streams the first type, and reads the second only after the query's end. */
  @ParameterizedTest
  @CsvSource({"BIGINT, true", "INT, false"})
  void aQueryThatFailsAfterItsFirstRowsIsNeitherCutShortNorRepeated(String type, boolean streams) {
    Sql failsLate =
        sql(
            "SELECT if(range = 500000, error('Out of Memory'), range)::%s AS n FROM range(600000)"
                .formatted(type));
    AtomicLong next = new AtomicLong();
    try (Warehouse warehouse = open(true);
        Session session = warehouse.openSession()) {
      assertThatThrownBy(
              () ->
                  session.query(
                      failsLate,
                      row -> assertThat(row.count("n")).isEqualTo(next.getAndIncrement())))
          .isInstanceOf(WarehouseException.class)
          .hasMessageContaining("warehouse.memory-limit");
    }
    assertThat(next.get() > 0).isEqualTo(streams);
  }

  @Test
  void aRowThatCannotBeStoredFailsTheWriterAndLeavesTheSessionUsable() {
    List<Column> columns = List.of(new Column("at", ColumnType.parse("timestamp")));
    try (Warehouse warehouse = open(false);
        Session session = warehouse.openSession()) {
      session.createScratch(ParquetStatements.createBuffer("times", columns));
      try (RowWriter writer = session.fill("times", columns)) {
        writer.write(new Object[] {LocalDateTime.parse("2016-12-06T10:00:00")});
        writer.write(new Object[] {LocalDateTime.parse("2016-12-06T10:00:00.000000001")});
        assertThatThrownBy(writer::finish).hasMessageContaining("finer than a microsecond");
      }
      assertThat(session.row(sql("SELECT 1 AS n")).count("n")).isEqualTo(1);
    }
  }

  @Test
  void moreRowsCanBeWrittenThanFitInMemory() {
    List<Column> columns = numberColumns(8);
    Object[] row = Collections.nCopies(columns.size(), 1L).toArray();
    try (Warehouse warehouse = open(false);
        Session session = warehouse.openSession()) {
      session.createScratch(ParquetStatements.createBuffer("many", columns));
      try (RowWriter writer = session.fill("many", columns)) {
        Collections.nCopies(700_000, row).forEach(writer::write);
        writer.finish();
      }
      assertThat(session.row(sql("SELECT COUNT(c7) AS n FROM many")).count("n")).isEqualTo(700_000);
    }
  }

  @Test
  void rowsThatAreTooWideForAStatedMemoryLimitAreRefusedWithTheRemedy() {
    List<Column> columns = numberColumns(100);
    Object[] row = Collections.nCopies(columns.size(), 1L).toArray();
    try (Warehouse warehouse = open(false);
        Session session = warehouse.openSession()) {
      session.createScratch(ParquetStatements.createBuffer("wide", columns));
      assertThatThrownBy(
              () -> {
                try (RowWriter writer = session.fill("wide", columns)) {
                  Collections.nCopies(50_000, row).forEach(writer::write);
                  writer.finish();
                }
              })
          .hasMessageContaining("Raise warehouse.memory-limit");
    }
  }

  @Test
  void aFullDiskIsReportedAsAnErrorOfTheFile() {
    Path full = Path.of("/dev/full");
    assumeTrue(Files.isWritable(full));
    try (EmbeddedWarehouse warehouse = open(true);
        Session session = warehouse.openSession()) {
      assertThatThrownBy(
              () ->
                  warehouse
                      .parquetFiles()
                      .write(session, sql("SELECT 1"), List.of(), full, rows -> {}))
          .isInstanceOf(IOException.class)
          .hasMessage("No space left on device");
    }
  }

  private EmbeddedWarehouse open(boolean mayRaiseMemory) {
    return EmbeddedWarehouse.open(folder, new EngineLimits(MEMORY_BYTES, 2, mayRaiseMemory));
  }

  private static List<Column> numberColumns(int count) {
    return IntStream.range(0, count).mapToObj(i -> new Column("c" + i, ColumnType.BIGINT)).toList();
  }

  private static Sql sql(String text) {
    return new Sql("test", text, List.of(), List.of());
  }
}
