package dev.rollforward.cli;

import dev.rollforward.pipeline.catchup.Backfill;
import dev.rollforward.warehouse.Cost;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Prints the days that a backfill would build, and what the warehouse would bill for them. */
final class BackfillPreview {
  /** MaxCompute's published pay-as-you-go price for SQL. */
  private static final double USD_PER_GB = 0.0438;

  private static final double BYTES_PER_GB = 1024.0 * 1024 * 1024;

  private BackfillPreview() {}

  static void show(Console console, String table, List<Backfill.PlannedDay> days) {
    for (Backfill.PlannedDay day : days) {
      console.result(
          "%s  %s  %s%s"
              .formatted(
                  table,
                  day.due().day(),
                  day.due().reason(),
                  day.cost().map(cost -> "; " + describe(cost)).orElse("")));
    }
    Optional<Cost> total = days.stream().flatMap(day -> day.cost().stream()).reduce(Cost::plus);
    if (total.isPresent()) {
      console.result(
          "Estimate: %s, at USD %s a GB.\nIt covers the reads of the log and the snapshots, and not those of the scratch tables."
              .formatted(describe(total.get()), USD_PER_GB));
    }
  }

  private static String describe(Cost cost) {
    return String.format(
        Locale.ROOT,
        "%,d bytes of input, USD %.4f",
        cost.inputBytes(),
        cost.billedBytes() / BYTES_PER_GB * USD_PER_GB);
  }
}
