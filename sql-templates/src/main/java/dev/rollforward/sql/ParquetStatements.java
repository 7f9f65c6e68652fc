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
   * @param stored the files' column types by lower-case name; they may be fewer and narrower than
   *     the table's
   */
  public record FileGroup(Day day, List<String> paths, Map<String, ColumnType> stored) {}

  /** Creates a view of the files, with the table's name and its current columns. */
  public static Sql createView(StoredTable table, List<FileGroup> groups) {
    return view(table, groups).render();
  }

  /** Like {@link #createView}, but short: a pattern stands for all files of a group. */
  public static Sql createViewByPattern(StoredTable table, List<FileGroup> groups) {
    return view(table, groups).with("byPattern", true).render();
  }

  private static Templates.Builder view(StoredTable table, List<FileGroup> groups) {
    return statement("parquet/create-view").with("stored", table).with("groups", groups);
  }

  public static Sql createBuffer(String name, List<Column> columns) {
    return statement("create-scratch").with("columns", columns).creating(name).render();
  }

  /** Writes the rows that Java registered under a ticket. Binary values arrive in base64. */
  public static Sql writeFedRows(long ticket, List<Column> columns, String path) {
    return statement("parquet/write-fed-rows")
        .with("ticket", ticket)
        .with("columns", columns)
        .with("path", path)
        .render();
  }

  /** Writes the result of a query to a file. */
  public static Sql writeQuery(Sql query, String path) {
    return statement("parquet/write-query").with("query", query.text()).with("path", path).render();
  }

  /** Writes a buffer table to a file. */
  public static Sql writeFile(String buffer, String path) {
    return statement("parquet/write-file").with("buffer", buffer).with("path", path).render();
  }

  /** Joins files that have the same columns into one file. */
  public static Sql joinFiles(List<String> paths, String target) {
    return statement("parquet/join-files").with("paths", paths).with("target", target).render();
  }

  /**
   * Selects the paths of the snapshot files that hold one of the keys, or are small. With {@code
   * sampled} it looks for only 1% of the keys, so it may miss some files.
   */
  public static Sql filesToRewrite(
      List<String> paths, List<Column> key, Sql keys, boolean sampled) {
    return statement("parquet/files-to-rewrite")
        .with("sampled", sampled)
        .with("paths", paths)
        .with("key", key)
        .with("keys", keys.text())
        .render();
  }

  public static Sql setThreads(int threads) {
    return statement("parquet/set-threads").with("threads", threads).render();
  }

  /** Sets the folder that the next overwriting statement writes to. */
  public static Sql setTarget(String path) {
    return statement("parquet/set-target").with("path", path).render();
  }

  /**
   * Selects the name, the type and the stored decimal precision of each column of a user's file.
   */
  public static Sql describeFile(String path) {
    return statement("parquet/describe-file").with("path", path).render();
  }

  /**
   * Reads a user's file. Every column that is not binary becomes exact text, and instants are in
   * UTC.
   */
  public static Sql readFile(
      String path, List<String> columns, List<String> binary, List<String> instants) {
    return statement("parquet/read-file")
        .with("path", path)
        .with("columns", columns)
        .with("binary", binary)
        .with("instants", instants)
        .render();
  }

  private static Templates.Builder statement(String template) {
    return Templates.of(Dialect.DUCKDB).statement(template);
  }
}
