package dev.rollforward.merge;

import dev.rollforward.merge.check.LogCounter;
import dev.rollforward.model.Day;
import dev.rollforward.sql.ChangeStatements;
import dev.rollforward.sql.Scratch;
import dev.rollforward.warehouse.Session;
import dev.rollforward.warehouse.Warehouse;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/** Counts a table's distinct changes in its log. */
public final class LoggedOperations implements LogCounter {
  private final Warehouse warehouse;
  private final MergeRules rules;
  private final LogIndex log;
  private final Map<List<Instant>, List<Operations>> known;

  /** {@code known} has the counts that a merge has just taken, by their edges. */
  public LoggedOperations(
      Warehouse warehouse,
      MergeRules rules,
      LogIndex log,
      Map<List<Instant>, List<Operations>> known) {
    this.warehouse = warehouse;
    this.rules = rules;
    this.log = log;
    this.known = known;
  }

  @Override
  public List<Operations> between(List<Instant> edges) {
    List<Operations> counted = known.get(edges);
    if (counted != null) {
      return counted;
    }
    CountedIntervals intervals = CountedIntervals.between(edges, rules.calendar());
    List<Day> partitions = log.partitionsWithin(intervals.window());
    if (partitions.isEmpty()) {
      return Collections.nCopies(intervals.size(), new Operations(0, 0, 0));
    }
    ChangeStatements changes =
        new ChangeStatements(
            warehouse.dialect(),
            Scratch.unique(rules.table()),
            rules.selection(partitions, intervals.window()));
    try (Session session = warehouse.openSession()) {
      return DistinctChanges.read(session, changes, intervals.edges())
          .profile()
          .operationsByInterval(intervals.size());
    }
  }
}
