package dev.rollforward.warehouse.embedded;

import static java.util.Objects.requireNonNull;

import dev.rollforward.model.Column;
import dev.rollforward.model.ColumnType;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.Base64;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBLogicalType;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBTableFunctionBuilder;
import org.duckdb.DuckDBTableFunctionCallInfo;
import org.duckdb.DuckDBTableFunctionInitInfo;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/**
 * The table function {@code fed_rows(ticket)}, which lets a statement read rows directly from Java.
 * The Appender would store them in a table first, which costs as much as writing the Parquet file.
 * The driver cannot pass binary values, so they are sent in base64.
 */
final class RowFeed
    implements DuckDBTableFunction<RowFeed.Offer, Iterator<@Nullable Object[]>, Void> {
  private final Map<Long, Offer> offers = new ConcurrentHashMap<>();
  private final AtomicLong tickets = new AtomicLong();

  record Offer(List<Column> columns, Iterable<@Nullable Object[]> rows) {}

  void registerIn(Connection database) throws SQLException {
    try (DuckDBTableFunctionBuilder function = DuckDBFunctions.tableFunction()) {
      function.withName("fed_rows").withParameter(long.class).withFunction(this).register(database);
    }
  }

  /** Registers rows under a ticket, which is valid until the reader returns. */
  void offer(List<Column> columns, Iterable<@Nullable Object[]> rows, LongConsumer reader) {
    long ticket = tickets.incrementAndGet();
    offers.put(ticket, new Offer(columns, rows));
    try {
      reader.accept(ticket);
    } finally {
      offers.remove(ticket);
    }
  }

  @Override
  public Offer bind(DuckDBTableFunctionBindInfo call) throws SQLException {
    Offer offer = requireNonNull(offers.get(call.getParameter(0).getLong()));
    for (Column column : offer.columns()) {
      try (DuckDBLogicalType type = typeOf(column.type())) {
        call.addResultColumn(column.name(), type);
      }
    }
    return offer;
  }

  @Override
  public Iterator<@Nullable Object[]> init(DuckDBTableFunctionInitInfo call) {
    call.setMaxThreads(1);
    return call.<Offer>getBindData().rows().iterator();
  }

  @Override
  public long apply(DuckDBTableFunctionCallInfo call, DuckDBDataChunkWriter chunk) {
    List<Column> columns = call.<Offer>getBindData().columns();
    Iterator<@Nullable Object[]> rows = call.getInitData();
    long count = 0;
    for (; count < chunk.capacity() && rows.hasNext(); count++) {
      @Nullable Object[] row = rows.next();
      for (int i = 0; i < row.length; i++) {
        set(chunk.vector(i), count, columns.get(i).type(), row[i]);
      }
    }
    return count;
  }

  private static DuckDBLogicalType typeOf(ColumnType type) throws SQLException {
    return switch (type.kind()) {
      case INT -> DuckDBLogicalType.of(DuckDBColumnType.INTEGER);
      case DECIMAL -> DuckDBLogicalType.decimal(type.precision(), type.scale());
      case STRING, CHAR, BINARY -> DuckDBLogicalType.of(DuckDBColumnType.VARCHAR);
      case TINYINT, SMALLINT, BIGINT, FLOAT, DOUBLE, BOOLEAN, DATE, TIMESTAMP ->
          DuckDBLogicalType.of(DuckDBColumnType.valueOf(type.kind().name()));
    };
  }

  private static void set(
      DuckDBWritableVector vector, long row, ColumnType type, @Nullable Object value) {
    if (value == null) {
      vector.setNull(row);
      return;
    }
    switch (type.kind()) {
      case TINYINT -> vector.setByte(row, ((Long) value).byteValue());
      case SMALLINT -> vector.setShort(row, ((Long) value).shortValue());
      case INT -> vector.setInt(row, ((Long) value).intValue());
      case BIGINT -> vector.setLong(row, (Long) value);
      case FLOAT -> vector.setFloat(row, (Float) value);
      case DOUBLE -> vector.setDouble(row, (Double) value);
      case DECIMAL -> vector.setBigDecimal(row, (BigDecimal) value);
      case BOOLEAN -> vector.setBoolean(row, (Boolean) value);
      case STRING, CHAR -> vector.setString(row, (String) value);
      case BINARY -> vector.setString(row, Base64.getEncoder().encodeToString((byte[]) value));
      case DATE -> vector.setDate(row, (LocalDate) value);
      case TIMESTAMP -> vector.setTimestamp(row, (LocalDateTime) value);
    }
  }
}
