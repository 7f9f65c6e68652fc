package dev.rollforward.merge;

import dev.rollforward.model.Partition;
import dev.rollforward.sql.Dialect;
import dev.rollforward.sql.LogShape;
import dev.rollforward.sql.Scratch;
import dev.rollforward.sql.SnapshotStatements;
import dev.rollforward.sql.Sql;
import dev.rollforward.warehouse.Cost;
import dev.rollforward.warehouse.Warehouse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Estimates what a day's merge would be billed for reading the log and the snapshots. The warehouse
 * can price only tables that exist. So the estimate leaves out the scratch tables, each of which is
 * about the size of the day's changes. It prices an ordinary day, because finding the rare cases
 * would itself be billed.
 */
public final class MergeCost {
  private final Warehouse warehouse;
  private final Map<Sql, Optional<Cost>> estimates = new HashMap<>();

  public MergeCost(Warehouse warehouse) {
    this.warehouse = warehouse;
  }

  /**
   * Empty if queries are free.
   *
   * @param similar an existing snapshot, which is priced instead of those that the merge would read
   *     and write
   */
  public Optional<Cost> of(MergePlan plan, Partition similar) {
    Dialect dialect = warehouse.dialect();
    Scratch scratch = new Scratch(plan.rules().table(), "estimate");
    // An export reads the same data as the statement that writes the snapshot, at the same cost.
    List<Sql> queries =
        new ArrayList<>(List.of(new SnapshotStatements(dialect, scratch).export(similar)));
    if (plan.hasChanges()) {
      MergeSteps steps = new MergeSteps(plan, dialect, scratch, LogShape.ORDINARY);
      queries.add(steps.profile());
      queries.add(steps.merge().foldQuery());
    }
    return queries.stream()
        .flatMap(query -> estimates.computeIfAbsent(query, warehouse::estimate).stream())
        .reduce(Cost::plus);
  }
}
