package dev.rollforward.pipeline.status;

import dev.rollforward.ledger.BuiltDay;
import dev.rollforward.ledger.JobStatus;
import dev.rollforward.ledger.Runs;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.model.Day;
import dev.rollforward.pipeline.Pipeline;
import dev.rollforward.pipeline.TableSettings;
import dev.rollforward.pipeline.state.DueDay;
import dev.rollforward.pipeline.state.TableState;
import dev.rollforward.pipeline.state.TableStateReader;
import dev.rollforward.warehouse.DamagedPartitionException;
import dev.rollforward.warehouse.WarehouseException;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Where one table stands.
 *
 * @param lagDays how many days have ended since the newest day
 * @param latest the record of the newest day, unless that day is only a load
 * @param isRunning whether a run holds the table's lease now
 * @param isBehind whether a day is missing after its deadline
 * @param heldUpBy the status of the service's job for the table, unless that job is done
 * @param error why the table's state cannot be read. Its days and its rejects are then unknown.
 */
public record TableStatus(
    String table,
    @Nullable Day newestDay,
    @Nullable Long lagDays,
    @Nullable BuiltDay latest,
    List<DueDay> stale,
    List<BuiltDay> failed,
    long openRejects,
    Runs.@Nullable Run lastRun,
    boolean isRunning,
    boolean isBehind,
    @Nullable JobStatus heldUpBy,
    @Nullable String error) {
  private static final Logger LOG = LoggerFactory.getLogger(TableStatus.class);

  /**
   * Reads the status.
   *
   * @param overdue the newest day whose deadline has passed
   */
  public static TableStatus read(
      Pipeline pipeline, TableSettings table, Optional<Day> overdue, @Nullable JobStatus job) {
    Runs.Run lastRun = pipeline.ledger().runs().last(table.name()).orElse(null);
    boolean isRunning = pipeline.ledger().leases().isHeld(table.name());
    JobStatus heldUpBy = job == null || job.state() == JobStatus.State.DONE ? null : job;
    TableState state;
    try {
      state = TableStateReader.read(pipeline, table);
    } catch (WarehouseException | DamagedPartitionException e) {
      LOG.debug("Cannot read the status of {}", table.name(), e);
      return new TableStatus(
          table.name(),
          null,
          null,
          null,
          List.of(),
          List.of(),
          0,
          lastRun,
          isRunning,
          false,
          heldUpBy,
          e.getMessage());
    }
    Optional<Day> newest = state.newestDay();
    LocalDate yesterday = pipeline.today().previous().date();
    return new TableStatus(
        table.name(),
        newest.orElse(null),
        newest.map(day -> Math.max(0, ChronoUnit.DAYS.between(day.date(), yesterday))).orElse(null),
        newest.flatMap(state::builtDay).orElse(null),
        state.staleDaysToRedo(),
        state.failedDays(),
        state.rejects().total(),
        lastRun,
        isRunning,
        newest.flatMap(day -> overdue.filter(day::isBefore)).isPresent(),
        heldUpBy,
        null);
  }

  public boolean mergeFailed() {
    boolean byHand =
        lastRun != null && lastRun.failure() != null && lastRun.command().equals("merge");
    return byHand || (heldUpBy != null && heldUpBy.hasFailed());
  }

  public boolean needsAttention() {
    return error != null || isBehind || mergeFailed() || !stale.isEmpty() || !failed.isEmpty();
  }

  public CheckStatus verdict() {
    return latest == null ? CheckStatus.NOT_CHECKED : latest.verdict();
  }

  /** One of done, failed, running and interrupted. */
  public String outcomeOf(Runs.Run run) {
    if (run.finished()) {
      return run.failure() == null ? "done" : "failed";
    }
    return isRunning ? "running" : "interrupted";
  }
}
