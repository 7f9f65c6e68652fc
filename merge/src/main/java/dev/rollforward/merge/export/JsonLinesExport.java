package dev.rollforward.merge.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.rollforward.model.Column;
import dev.rollforward.warehouse.RowWriter;
import dev.rollforward.warehouse.ValueText;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes an object for each row. Numbers keep every digit. */
final class JsonLinesExport implements RowWriter {
  private final JsonGenerator json;
  private final List<Column> columns;

  JsonLinesExport(OutputStream target, List<Column> columns) throws IOException {
    this.json =
        new JsonFactoryBuilder()
            .rootValueSeparator("")
            .build()
            .createGenerator(new OutputStreamWriter(target, UTF_8));
    this.columns = columns;
  }

  @Override
  public void write(@Nullable Object[] row) {
    try {
      json.writeStartObject();
      for (int i = 0; i < row.length; i++) {
        json.writeFieldName(columns.get(i).name());
        writeValue(row[i]);
      }
      json.writeEndObject();
      json.writeRaw('\n');
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private void writeValue(@Nullable Object value) throws IOException {
    if (value == null) {
      json.writeNull();
    } else if (value instanceof Boolean truth) {
      json.writeBoolean(truth);
    } else if (value instanceof Number number && Double.isFinite(number.doubleValue())) {
      json.writeNumber(ValueText.of(value));
    } else {
      // NaN and the infinities are strings too, because JSON has no number for them.
      json.writeString(ValueText.of(value));
    }
  }

  @Override
  public void finish() {
    try {
      json.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The caller closes the stream. */
  @Override
  public void close() {}
}
