package dev.rollforward.merge.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollforward.sql.SnapshotStatements;
import dev.rollforward.warehouse.RowWriter;
import dev.rollforward.warehouse.ValueText;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import org.jspecify.annotations.Nullable;

/**
 * Writes lines that DuckDB has formatted, with the same bytes as {@link CsvExport} and {@link
 * JsonLinesExport}. Floats and doubles are formatted here, because DuckDB spells them differently.
 */
final class EngineTextExport implements RowWriter {
  private static final int BUFFER_BYTES = 1 << 16;

  private final OutputStream target;
  private final boolean asJson;

  EngineTextExport(OutputStream target, boolean asJson) {
    this.target = new BufferedOutputStream(target, BUFFER_BYTES);
    this.asJson = asJson;
  }

  /** Takes a row of {@link SnapshotStatements#exportText}. */
  @Override
  public void write(@Nullable Object[] pieces) {
    try {
      for (Object piece : pieces) {
        target.write(textOf(piece).getBytes(UTF_8));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private String textOf(@Nullable Object piece) {
    if (piece == null) {
      return asJson ? "null" : "";
    }
    boolean needsQuotes =
        asJson && piece instanceof Number number && !Double.isFinite(number.doubleValue());
    return needsQuotes ? '"' + ValueText.of(piece) + '"' : ValueText.of(piece);
  }

  @Override
  public void finish() {
    try {
      target.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The caller closes the stream. */
  @Override
  public void close() {}
}
