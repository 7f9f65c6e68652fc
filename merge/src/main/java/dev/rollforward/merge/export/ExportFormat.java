package dev.rollforward.merge.export;

import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;

/** How a snapshot is written out. */
public enum ExportFormat {
  CSV,
  JSONL,
  PARQUET;

  /** By the file's ending, and CSV for any other. */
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
