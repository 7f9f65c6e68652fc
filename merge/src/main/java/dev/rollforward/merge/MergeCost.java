package dev.rollforward.merge;

import dev.rollforward.model.Partition;
import dev.rollforward.sql.BalanceStatements;
import dev.rollforward.sql.ChangeStatements;
import dev.rollforward.sql.Dialect;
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
 * What a day's merge would be billed for its reads of the log and the snapshots. The warehouse can
 * price only tables that exist, so the scratch tables, each about the size of the day's changes,
 * are left out.
 */
public final class MergeCost {
  private final Warehouse warehouse;
  private final Map<Sql, Optional<Cost>> estimates = new HashMap<>();

  public MergeCost(Warehouse warehouse) {
    this.warehouse = warehouse;
  }

  /**
   * Empty where queries cost nothing.
   *
   * @param similar a snapshot that exists, to stand for those that the merge would read and write
   */
  public Optional<Cost> of(MergePlan plan, Partition similar) {
    Dialect dialect = warehouse.dialect();
    Scratch scratch = new Scratch(plan.rules().table(), "estimate");
    List<Sql> queries = new ArrayList<>();
    // It reads what the statement that writes the snapshot reads, at the same complexity.
    queries.add(new SnapshotStatements(dialect, scratch).export(similar));
    queries.add(new BalanceStatements(new ChangeStatements(dialect, scratch)).countKeys(similar));
    if (plan.hasChanges()) {
      ChangeStatements changes = new ChangeStatements(dialect, scratch);
      queries.add(changes.countRepeatedIds(plan.selection()));
      queries.add(changes.queryChanges(plan.selection()));
      if (plan.rules().checksContinuity()) {
        queries.add(new SnapshotStatements(dialect, scratch).export(similar));
      }
    }
    return queries.stream()
        .flatMap(query -> estimates.computeIfAbsent(query, warehouse::estimate).stream())
        .reduce(Cost::plus);
  }
}
