package dev.rollforward.sql;

import dev.rollforward.model.Column;
import dev.rollforward.model.ColumnType;
import dev.rollforward.model.Day;
import dev.rollforward.model.StoredTable;
import java.util.List;
import java.util.Map;

/** The statements by which DuckDB reads and writes Parquet files. */
public final class ParquetStatements {
  private ParquetStatements() {}

  /**
   * Files of one partition that were written with the same columns.
   *
   * @param stored their types by folded name, which may be fewer and narrower than the table's
   */
  public record FileGroup(Day day, List<String> paths, Map<String, ColumnType> stored) {}

  /** Makes files readable under the table's name, with its present columns. */
  public static Sql createView(StoredTable table, List<FileGroup> groups) {
    return draft("parquet/create-view").with("stored", table).with("groups", groups).render();
  }

  public static Sql createBuffer(String name, List<Column> columns) {
    return draft("create-scratch").with("columns", columns).creating(name).render();
  }

  /** Writes the rows that Java offers under a ticket. Their binary values are in base64. */
  public static Sql writeFedRows(long ticket, List<Column> columns, String path) {
    return draft("parquet/write-fed-rows")
        .with("ticket", ticket)
        .with("columns", columns)
        .with("path", path)
        .render();
  }

  /** Keeps the order of the buffer's rows. */
  public static Sql writeFile(String buffer, String path) {
    return draft("parquet/write-file").with("buffer", buffer).with("path", path).render();
  }

  /** Writes files that have the same columns as one. */
  public static Sql joinFiles(List<String> paths, String target) {
    return draft("parquet/join-files").with("paths", paths).with("target", target).render();
  }

  /**
   * The path of each of a snapshot's files that holds a key of a query, or is small. A sample of
   * the keys finds some of them.
   */
  public static Sql filesToRewrite(
      List<String> paths, List<Column> key, Sql keys, boolean sampled) {
    return draft("parquet/files-to-rewrite")
        .with("sampled", sampled)
        .with("paths", paths)
        .with("key", key)
        .with("keys", keys.text())
        .render();
  }

  public static Sql setThreads(int threads) {
    return draft("parquet/set-threads").with("threads", threads).render();
  }

  /** Sets the folder that the next overwriting statement writes to. */
  public static Sql setTarget(String path) {
    return draft("parquet/set-target").with("path", path).render();
  }

  /** The name and type of each column of a user's file, and its decimal precision as stored. */
  public static Sql describeFile(String path) {
    return draft("parquet/describe-file").with("path", path).render();
  }

  /** A user's file, with every column but the binary ones as exact text. Instants are in UTC. */
  public static Sql readFile(
      String path, List<String> columns, List<String> binary, List<String> instants) {
    return draft("parquet/read-file")
        .with("path", path)
        .with("columns", columns)
        .with("binary", binary)
        .with("instants", instants)
        .render();
  }

  private static Templates.Draft draft(String template) {
    return Templates.of(Dialect.DUCKDB).draft(template);
  }
}
