package dev.rollforward.benchmark.spark;

import static java.util.Objects.requireNonNull;
import static org.apache.spark.sql.functions.lit;

import dev.rollforward.model.Column;
import dev.rollforward.model.Day;
import dev.rollforward.model.Partition;
import dev.rollforward.model.StoredTable;
import dev.rollforward.sql.Dialect;
import dev.rollforward.sql.Sql;
import dev.rollforward.warehouse.Cost;
import dev.rollforward.warehouse.Row;
import dev.rollforward.warehouse.RowWriter;
import dev.rollforward.warehouse.Session;
import dev.rollforward.warehouse.Warehouse;
import java.nio.file.Path;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.SparkSession;
import org.jspecify.annotations.Nullable;

/**
 * Just enough of a warehouse for a merge: it runs the MaxCompute dialect on Spark, with every table
 * in Parquet files.
 */
final class SparkWarehouse implements Warehouse, Session {
  private final SparkSession spark;
  private final Path folder;
  private boolean shuffledPrevious;
  private double lastOverwriteSeconds;

  SparkWarehouse(SparkSession spark, Path folder) {
    this.spark = spark;
    this.folder = folder;
  }

  void show(String name, Path files, Day day) {
    spark
        .read()
        .parquet(files.toString())
        .withColumn("ds", lit(day.toString()))
        .createOrReplaceTempView(name);
  }

  /** Whether the plan of any statement that wrote a snapshot had a shuffle. */
  boolean shuffledPrevious() {
    return shuffledPrevious;
  }

  double lastOverwriteSeconds() {
    return lastOverwriteSeconds;
  }

  void write(String name, Dataset<?> rows, Day day) {
    rows.write().mode("overwrite").parquet(folder.resolve(name).toString());
    show(name, folder.resolve(name), day);
  }

  @Override
  public Dialect dialect() {
    return Dialect.MAXCOMPUTE;
  }

  @Override
  public Session openSession() {
    return this;
  }

  @Override
  public void createScratch(Sql statement) {
    String name = requireNonNull(statement.creates());
    // Each merge has its own scratch names, but reuses the previous merge's folder on disk.
    String files = folder.resolve(name.replaceFirst("_tmp_\\w{8}", "")).toString();
    Dataset<?> rows =
        spark.sql(statement.text().replace("CREATE TABLE " + name + " LIFECYCLE 3 AS", ""));
    rows.write().mode("overwrite").parquet(files);
    spark.read().schema(rows.schema()).parquet(files).createOrReplaceTempView(name);
  }

  @Override
  public void query(Sql query, Consumer<Row> eachRow) {
    Dataset<org.apache.spark.sql.Row> rows = spark.sql(query.text());
    List<String> labels = List.of(rows.columns());
    rows.collectAsList()
        .forEach(
            row ->
                eachRow.accept(
                    new Row(labels, IntStream.range(0, row.size()).mapToObj(row::get).toArray())));
  }

  @Override
  public String overwrite(Partition target, Sql statement, Runnable fence) {
    Dataset<?> rows = spark.sql(requireNonNull(statement.writtenQuery()));
    shuffledPrevious |=
        rows.queryExecution().executedPlan().toString().contains("Exchange hashpartitioning");
    long start = System.nanoTime();
    write(target.table().name(), rows, target.day());
    lastOverwriteSeconds = (System.nanoTime() - start) / 1e9;
    return "";
  }

  @Override
  public void close() {}

  @Override
  public RowWriter fill(String scratchTable, List<Column> columns) {
    throw unused();
  }

  @Override
  public String copy(Partition source, Partition target, Runnable fence) {
    throw unused();
  }

  @Override
  public void verify(StoredTable table) {
    throw unused();
  }

  @Override
  public Optional<String> pendingChange(StoredTable table) {
    throw unused();
  }

  @Override
  public NavigableMap<Day, String> partitions(StoredTable table) {
    throw unused();
  }

  @Override
  public void append(Partition partition, Iterable<@Nullable Object[]> rows) {
    throw unused();
  }

  @Override
  public void recover(String table) {
    throw unused();
  }

  @Override
  public boolean drop(Partition partition, String version, Runnable fence) {
    throw unused();
  }

  @Override
  public Optional<Cost> estimate(Sql query) {
    throw unused();
  }

  @Override
  public OptionalLong lifecycleDays(StoredTable table) {
    throw unused();
  }

  @Override
  public void dropTemporary(StoredTable table) {
    throw unused();
  }

  private static UnsupportedOperationException unused() {
    return new UnsupportedOperationException("The merge of a day with changes does not call this");
  }
}
