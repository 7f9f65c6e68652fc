package dev.rollforward.merge.export;

import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;

/** The file format of an export. */
public enum ExportFormat {
  CSV,
  JSONL,
  PARQUET;

  /** Chooses the format by the file's extension. An unknown extension gives CSV. */
  public static ExportFormat of(Path file) {
    String name = file.toString().toLowerCase(Locale.ROOT);
    return Stream.of(values())
        .filter(format -> name.endsWith("." + format))
        .findFirst()
        .orElse(CSV);
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
