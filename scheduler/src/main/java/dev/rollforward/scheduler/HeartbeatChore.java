package dev.rollforward.scheduler;

import dev.rollforward.model.Check;
import dev.rollforward.model.Day;
import dev.rollforward.model.RollforwardException;
import dev.rollforward.report.Report;
import dev.rollforward.report.ReportPublisher;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Shows in the ledger that the service runs. While the ledger is down nothing runs, and no report
 * can be stored, so this mails one itself.
 */
final class HeartbeatChore extends Chore {
  private static final Duration PERIOD = Duration.ofSeconds(15);
  private static final Duration PATIENCE = Duration.ofMinutes(5);

  private final ReportPublisher desk;
  private Instant lastBeat;
  private @Nullable Day alarmedOn;

  HeartbeatChore(Shift shift, ReportPublisher desk) {
    super(shift);
    this.desk = desk;
    this.lastBeat = shift.now();
  }

  @Override
  Duration work(boolean fired) {
    try {
      shift.ledger().heartbeats().beat();
      lastBeat = shift.now();
    } catch (RollforwardException ledgerIsDown) {
      alarmIfLasting(Shift.describe(ledgerIsDown));
    }
    return PERIOD;
  }

  private void alarmIfLasting(String message) {
    Day today = shift.pipeline().today();
    if (Duration.between(lastBeat, shift.now()).compareTo(PATIENCE) < 0
        || today.equals(alarmedOn)) {
      return;
    }
    shift.log().error(message);
    Settings settings = shift.pipeline().settings();
    List<Check> checks =
        List.of(ReportDraft.failure("The service can neither ingest nor merge. " + message));
    Report report =
        new Report(
            shift.now(),
            settings.timezone(),
            settings.tables().stream()
                .map(
                    table ->
                        new Report.TableDay(
                            table.name(),
                            today.previous(),
                            null,
                            0,
                            checks,
                            new TreeMap<>(),
                            "rollforward check"))
                .toList(),
            List.of());
    if (desk.mailUnstored(report)) {
      alarmedOn = today;
    }
  }
}
