package dev.rollforward.cli;

import dev.rollforward.merge.MergeCost;
import dev.rollforward.pipeline.DueDay;
import dev.rollforward.pipeline.TableState;
import dev.rollforward.warehouse.Cost;
import dev.rollforward.warehouse.Warehouse;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Prints the days that a backfill would build, and what the warehouse would bill for them. */
final class BackfillPreview {
  /** MaxCompute's published pay-as-you-go price for SQL. */
  private static final double USD_PER_GB = 0.0438;

  private static final double BYTES_PER_GB = 1024.0 * 1024 * 1024;

  private BackfillPreview() {}

  static void show(
      Console console, Warehouse warehouse, String table, TableState state, List<DueDay> days) {
    MergeCost estimator = new MergeCost(warehouse);
    List<Cost> costs = new ArrayList<>();
    for (DueDay due : days) {
      Optional<Cost> cost =
          estimator.of(state.plan(due.day()), state.newestRowsUpTo(due.day().previous()));
      cost.ifPresent(costs::add);
      console.result(
          "%s  %s  %s%s"
              .formatted(
                  table,
                  due.day(),
                  due.reason(),
                  cost.map(known -> "; " + describe(known)).orElse("")));
    }
    costs.stream()
        .reduce(Cost::plus)
        .ifPresent(
            total ->
                console.result(
                    "Estimate: %s, at USD %s a GB.\nIt covers the reads of the log and the snapshots, and not those of the scratch tables."
                        .formatted(describe(total), USD_PER_GB)));
  }

  private static String describe(Cost cost) {
    return String.format(
        Locale.ROOT,
        "%,d bytes of input, USD %.4f",
        cost.inputBytes(),
        cost.billedBytes() / BYTES_PER_GB * USD_PER_GB);
  }
}
