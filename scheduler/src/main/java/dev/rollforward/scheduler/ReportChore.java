package dev.rollforward.scheduler;

import dev.rollforward.ledger.Lease;
import dev.rollforward.ledger.ServiceState;
import dev.rollforward.model.Day;
import dev.rollforward.report.Report;
import dev.rollforward.report.ReportPublisher;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.BooleanSupplier;

/**
 * Makes one report a night, and another whenever there is something that should not wait for the
 * next.
 */
final class ReportChore extends Chore {
  private static final String LEASE = "the report";
  private static final Duration BETWEEN_LOOKS = Duration.ofMinutes(1);

  /** So that a fault that comes and goes does not flood the inbox. */
  private static final Duration BETWEEN_ALARMS = Duration.ofMinutes(15);

  private final ReportPublisher desk;
  private final BooleanSupplier tablesAreBusy;
  private final Runnable posted;
  private boolean owesNews;

  ReportChore(Shift shift, ReportPublisher desk, BooleanSupplier tablesAreBusy, Runnable posted) {
    super(shift);
    this.desk = desk;
    this.tablesAreBusy = tablesAreBusy;
    this.posted = posted;
  }

  @Override
  Duration work(boolean fired) {
    owesNews |= fired;
    Lease lease = shift.take(LEASE);
    try (lease) {
      reportIfOwed(lease);
    }
    return Collections.min(List.of(BETWEEN_LOOKS, shift.schedule().tick()));
  }

  private void reportIfOwed(Lease lease) {
    ServiceState board = shift.ledger().serviceState();
    boolean isBusy = tablesAreBusy.getAsBoolean();
    Day due = shift.nights().due();
    Alerts troubles = new Alerts(shift, due);
    boolean isReported =
        board
            .read(ServiceState.Note.REPORTED_DAY)
            .map(Day::parse)
            .filter(day -> !day.isBefore(due))
            .isPresent();
    if (!isReported && troubles.nightIsOver() && (!isBusy || shift.nights().isLate(due))) {
      post(lease, new NightReport(shift, due, troubles), troubles);
      board.write(ServiceState.Note.REPORTED_DAY, due.toString());
      return;
    }

    Duration sinceLast =
        Duration.between(
                board.read(ServiceState.Note.REPORTED_AT).map(Instant::parse).orElse(Instant.EPOCH),
                shift.now())
            .abs();
    boolean mayAlarm = sinceLast.compareTo(BETWEEN_ALARMS) >= 0;
    if ((isBusy && !shift.nights().isLate(due)) || !(mayAlarm || owesNews)) {
      return;
    }
    boolean troublesChanged =
        !troubles.fingerprint().equals(board.read(ServiceState.Note.REPORTED_TROUBLES).orElse(""));
    // Before the night's report, only a trouble is worth a mail of its own.
    if (troublesChanged && (isReported || !troubles.isEmpty())) {
      post(lease, new NightReport(shift, due, troubles), troubles);
    } else if (isReported
        && !isBusy
        && !shift.ledger().notifications().tablesWithUnreportedDays().isEmpty()) {
      NightReport report = new NightReport(shift, due, troubles);
      if (report.hasNewFailure() || (owesNews && report.hasNews())) {
        post(lease, report, troubles);
      }
    }
    owesNews &= isBusy;
  }

  /** Posted first and marked second, so a crash can repeat a report and never lose one. */
  private void post(Lease lease, NightReport night, Alerts troubles) {
    Report report = night.report();
    lease.confirm();
    Optional<Path> page = desk.save(report);
    desk.post(report);
    posted.run();
    night.markReported();
    owesNews = false;
    ServiceState board = shift.ledger().serviceState();
    board.write(ServiceState.Note.REPORTED_TROUBLES, troubles.fingerprint());
    board.write(ServiceState.Note.REPORTED_AT, shift.now().toString());
    shift
        .log()
        .info(
            "Reported: verdict=%s %s"
                .formatted(report.verdict(), page.map(Path::toString).orElse("")));
  }
}
