package dev.rollforward.merge;

import dev.rollforward.merge.check.LogCounter;
import dev.rollforward.model.BusinessCalendar;
import dev.rollforward.model.CommitTime;
import dev.rollforward.model.CommitWindow;
import dev.rollforward.model.Day;
import dev.rollforward.warehouse.Session;
import dev.rollforward.warehouse.Warehouse;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Counts a table's distinct changes in its log. */
public final class LoggedOperations implements LogCounter {
  private final Warehouse warehouse;
  private final MergeRules rules;
  private final LogIndex log;

  public LoggedOperations(Warehouse warehouse, MergeRules rules, LogIndex log) {
    this.warehouse = warehouse;
    this.rules = rules;
    this.log = log;
  }

  @Override
  public List<Operations> between(List<Instant> edges) {
    BusinessCalendar calendar = rules.calendar();
    List<CommitTime> times = edges.stream().map(calendar::commitTimeAt).toList();
    List<Operations> spans =
        new ArrayList<>(Collections.nCopies(edges.size() - 1, new Operations(0, 0, 0)));
    // Where the source's clock goes back for the winter, rising instants are not rising times.
    CommitWindow window = new CommitWindow(times.get(0), Collections.max(times));
    List<Day> partitions =
        log.partitionsOf(calendar.dayOf(window.start()), calendar.dayOf(window.end()));
    if (partitions.isEmpty() || spans.isEmpty()) {
      return spans;
    }
    try (Session session = warehouse.openSession()) {
      DistinctChanges changes =
          DistinctChanges.read(
              session,
              warehouse.dialect(),
              rules.table(),
              rules.selection(partitions, window),
              window.start());
      session.query(
          changes.statements().countOperations(times.subList(1, times.size())),
          row ->
              spans.set(
                  (int) row.count("span"),
                  new Operations(
                      row.count("inserts"), row.count("updates"), row.count("deletes"))));
    }
    return spans;
  }
}
