package dev.rollforward.scheduler;

import dev.rollforward.ledger.Lease;
import dev.rollforward.ledger.ServiceState;
import dev.rollforward.model.Day;
import dev.rollforward.reconcile.stats.SourceCounts;
import java.time.Duration;
import java.util.function.Consumer;

/**
 * Opens each night: takes GoldenGate's statistics, once among all services, and then lets the
 * tables start.
 */
final class StatisticsChore extends Chore {
  private static final String LEASE = "the statistics";

  private final SourceCounts sourceCounts;
  private final Consumer<Day> openNight;

  StatisticsChore(Shift shift, SourceCounts sourceCounts, Consumer<Day> openNight) {
    super(shift);
    this.sourceCounts = sourceCounts;
    this.openNight = openNight;
  }

  @Override
  Duration work(boolean fired) {
    if (fired) {
      Day due = shift.nights().due();
      ServiceState board = shift.ledger().serviceState();
      Lease lease = shift.take(LEASE);
      try (lease) {
        sourceCounts.collect(
            board
                .read(ServiceState.Note.CAPTURED_DAY)
                .map(Day::parse)
                .filter(day -> !day.isBefore(due))
                .isEmpty());
        board.write(ServiceState.Note.CAPTURED_DAY, due.toString());
      }
      openNight.accept(due);
    }
    return Duration.ofDays(1);
  }

  /** Statistics that cannot be had hold no merge back. */
  @Override
  void failed(String message, boolean isLasting) {
    openNight.accept(shift.nights().due());
  }
}
