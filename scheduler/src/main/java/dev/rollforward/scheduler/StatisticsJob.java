package dev.rollforward.scheduler;

import dev.rollforward.model.Day;
import dev.rollforward.pipeline.reconcile.CollectStatistics;
import java.time.Duration;
import java.util.List;
import org.quartz.DisallowConcurrentExecution;

/**
 * The first step of each night. It collects GoldenGate's statistics, and then lets the tables
 * start.
 */
@DisallowConcurrentExecution
final class StatisticsJob extends ServiceJob {
  private final List<TableJob> tables;
  private final ServiceJob report;

  StatisticsJob(JobContext context, List<TableJob> tables, ServiceJob report) {
    super(context, "statistics");
    this.tables = tables;
    this.report = report;
  }

  @Override
  Duration work(boolean cronFired) {
    if (cronFired) {
      Day due = context.dueDay;
      CollectStatistics.forNight(context.pipeline, due);
      release(due);
    }
    return Duration.ofDays(1);
  }

  /** Missing statistics do not hold a merge back. */
  @Override
  void failed(String message, int failuresInARow) {
    release(context.dueDay);
  }

  private void release(Day due) {
    // The report must not see the new day before it sees the tables as busy.
    synchronized (context) {
      boolean isNewNight = !due.equals(context.releasedDay);
      context.releasedDay = due;
      tables.forEach(table -> table.fire(isNewNight));
    }
    report.fire(false);
  }
}
