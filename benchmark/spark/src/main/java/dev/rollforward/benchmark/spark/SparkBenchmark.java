package dev.rollforward.benchmark.spark;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.rollforward.benchmark.BaselineMerges;
import dev.rollforward.benchmark.Benchmark;
import dev.rollforward.benchmark.Comparison;
import dev.rollforward.benchmark.Workload;
import dev.rollforward.model.Column;
import dev.rollforward.model.Partition;
import dev.rollforward.model.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;

/**
 * Times the MaxCompute SQL and its baselines on a local Spark, over the files that the part
 * spark-data wrote.
 */
public final class SparkBenchmark {
  private final SparkSession spark;
  private final SparkWarehouse warehouse;
  private final Path folder;
  private final Table table;
  private final BaselineMerges baselines;
  private final Comparison comparison = new Comparison();
  private final Map<String, Bill> bills = new HashMap<>();

  private SparkBenchmark(SparkSession spark, Path folder, Table table) {
    this.spark = spark;
    this.warehouse = new SparkWarehouse(spark, folder.resolve("spark-out"));
    this.folder = folder;
    this.table = table;
    this.baselines = new BaselineMerges(table);
  }

  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[0]);
    try (SparkSession spark =
        SparkSession.builder()
            .master("local[*]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .config("spark.local.dir", folder.resolve("spark-local").toString())
            .config("spark.sql.warehouse.dir", folder.resolve("spark-tables").toString())
            .config("spark.sql.shuffle.partitions", 4L * Runtime.getRuntime().availableProcessors())
            .config(
                "spark.databricks.delta.snapshotPartitions",
                Runtime.getRuntime().availableProcessors())
            // This fits a day's changes but not a snapshot. MaxCompute's own limit is 512 MB in
            // memory.
            .config("spark.sql.autoBroadcastJoinThreshold", "48m")
            .config("spark.sql.parquet.inferTimestampNTZ.enabled", false)
            // DuckDB pads a page to 256 values, and Spark's fast reader refuses a page with fewer.
            // The small run that only compares rows has such pages.
            .config("spark.sql.parquet.enableVectorizedReader", Integer.getInteger("rounds", 3) > 0)
            .config("spark.sql.session.timeZone", "UTC")
            // The bill reads each scan's columns from the plan's text.
            .config("spark.sql.debug.maxToStringFields", 1000)
            .config("spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension")
            .config(
                "spark.sql.catalog.spark_catalog",
                "org.apache.spark.sql.delta.catalog.DeltaCatalog")
            .getOrCreate()) {
      for (int columns : List.of(3, 12)) {
        Workload workload = Benchmark.usual(columns, 1);
        new SparkBenchmark(spark, folder, workload.table("whole" + columns))
            .run("Spark, not MaxCompute: " + workload, workload.table("partial" + columns));
      }
    }
  }

  private void run(String title, Table partial) throws IOException {
    String expected = addOurs("rollforward", table);
    addOurs("rollforward, partial", partial);
    addBaseline("Guide", baselines.guide(), expected);
    addBaseline("Rank", baselines.rank(), expected);
    addBaseline("Copy", baselines.copy(), checksum(table.base().name()));
    addDelta(expected);
    comparison.run(title, "Guide", "Copy");
    for (String name : List.of("rollforward", "rollforward, partial", "Guide")) {
      System.out.printf(
          "  The bill of %s: %s%n",
          name, requireNonNull(bills.get(name)).comparedWith(requireNonNull(bills.get("Guide"))));
    }
  }

  /** Returns the checksum of the right result, which spark-data stored with the input. */
  private String addOurs(String name, Table merged) throws IOException {
    for (Partition partition :
        List.of(
            merged.base().on(Workload.LOAD_DAY),
            merged.log().on(Workload.DAY),
            merged.result().on(Workload.DAY))) {
      warehouse.show(
          partition.table().name(),
          folder.resolve("spark-data").resolve(partition.toString()).toRealPath(),
          partition.day());
    }
    String expected = checksum(merged.result().name());
    add(
        name,
        () -> comparison.merge(name, warehouse, Workload.rules(merged)),
        () -> Comparison.requireSame(name, checksum(merged.result().name()), expected));
    return expected;
  }

  private void addBaseline(String name, String query, String expected) {
    add(
        name,
        () -> warehouse.write("baseline", warehouse.read(name, query, query), Workload.DAY),
        () -> Comparison.requireSame(name, checksum("baseline"), expected));
  }

  /** The first round is not timed, so it keeps the bill. */
  private void add(String name, Runnable merge, Runnable check) {
    comparison.add(
        name,
        () -> {
          if (bills.containsKey(name)) {
            merge.run();
          } else {
            bills.put(name, warehouse.billOf(merge));
          }
        },
        check);
  }

  private void addDelta(String expected) {
    Path files = folder.resolve("spark-out").resolve(table.name() + "_delta");
    String delta = "delta.`" + files + "`";
    spark.sql(baselines.copy()).write().format("delta").save(files.toString());
    String merge =
        """
        MERGE INTO %s old USING (%s) changed ON old.oid = changed.oid
        WHEN MATCHED AND changed.optype = 'D' THEN DELETE
        WHEN MATCHED THEN UPDATE SET *
        WHEN NOT MATCHED AND changed.optype <> 'D' THEN INSERT *\
        """
            .formatted(delta, baselines.lastChanges());
    comparison.add(
        "Delta",
        new Comparison.Candidate(
            () -> spark.sql("RESTORE TABLE " + delta + " TO VERSION AS OF 0").collectAsList(),
            () -> spark.sql(merge).collectAsList(),
            () -> Comparison.requireSame("Delta", checksum(delta), expected)));
  }

  private String checksum(String rows) {
    return spark
        .sql(
            "SELECT COUNT(*), SUM(CAST(XXHASH64(%s) AS DECIMAL(38,0))) FROM %s"
                .formatted(table.columns().stream().map(Column::name).collect(joining(", ")), rows))
        .first()
        .toString();
  }
}
