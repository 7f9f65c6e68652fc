package dev.rollforward.benchmark.spark;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.execution.FormattedMode$;

/**
 * What some jobs would cost by MaxCompute's published formula: the compressed bytes of the columns
 * that a job reads, times a factor for its keywords. The bytes are those of the Parquet files.
 */
final class Bill {
  private static final Pattern SCAN =
      Pattern.compile(
          "Location: InMemoryFileIndex \\[(.*?)].*?ReadSchema: struct<(.*?)>", Pattern.DOTALL);
  private static final Pattern COLUMN = Pattern.compile("(\\w+):");

  /** An ORDER BY inside a window counts too, which can only make the bill too high. */
  private static final Pattern KEYWORD =
      Pattern.compile("\\b(JOIN|GROUP BY|ORDER BY|DISTINCT|OVER)\\b");

  private final List<Job> jobs = new ArrayList<>();

  private record Read(String folder, String column) {}

  /**
   * Alibaba does not say how a column is billed that one job scans twice, so both sums are kept.
   */
  private record Job(String name, double complexity, long bytesOnce, long bytesOfEachScan) {}

  void add(String name, String sql, Dataset<?> rows) {
    List<Read> reads = new ArrayList<>();
    Matcher scan = SCAN.matcher(rows.queryExecution().explainString(FormattedMode$.MODULE$));
    while (scan.find()) {
      COLUMN
          .matcher(scan.group(2))
          .results()
          .forEach(column -> reads.add(new Read(scan.group(1), column.group(1))));
    }
    jobs.add(
        new Job(
            name.substring(name.indexOf('/') + 1),
            complexity(sql),
            bytesOf(reads.stream().distinct()),
            bytesOf(reads.stream())));
  }

  /** No job here has more than two inserts, and those count as one keyword. */
  private static double complexity(String sql) {
    long keywords = KEYWORD.matcher(sql).results().count() + 1;
    if (keywords <= 6) {
      return keywords <= 3 ? 1 : 1.5;
    }
    return keywords < 20 ? 2 : 4;
  }

  private static long bytesOf(Stream<Read> reads) {
    return reads.mapToLong(Bill::bytesOf).sum();
  }

  private static long bytesOf(Read read) {
    Configuration settings = new Configuration();
    Path files = new Path(read.folder(), "*.parquet");
    long bytes = 0;
    try {
      for (FileStatus file : files.getFileSystem(settings).globStatus(files)) {
        try (ParquetFileReader reader =
            ParquetFileReader.open(HadoopInputFile.fromStatus(file, settings))) {
          bytes +=
              reader.getRowGroups().stream()
                  .flatMap(group -> group.getColumns().stream())
                  .filter(chunk -> chunk.getPath().toDotString().equals(read.column()))
                  .mapToLong(ColumnChunkMetaData::getTotalSize)
                  .sum();
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return bytes;
  }

  String comparedWith(Bill guide) {
    return String.format(
        Locale.ROOT,
        "%.0f MB billed, %.2f x Guide. If every scan counts: %.0f MB, %.2f x Guide. Jobs: %s",
        billed(Job::bytesOnce),
        billed(Job::bytesOnce) / guide.billed(Job::bytesOnce),
        billed(Job::bytesOfEachScan),
        billed(Job::bytesOfEachScan) / guide.billed(Job::bytesOfEachScan),
        jobs.stream()
            .map(
                job ->
                    String.format(
                        Locale.ROOT,
                        "%s %.0f MB x %s",
                        job.name(),
                        job.bytesOnce() / 1e6,
                        job.complexity()))
            .collect(joining(", ")));
  }

  private double billed(ToDoubleFunction<Job> bytes) {
    return jobs.stream().mapToDouble(job -> bytes.applyAsDouble(job) * job.complexity()).sum()
        / 1e6;
  }
}
