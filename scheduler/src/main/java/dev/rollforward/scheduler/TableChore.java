package dev.rollforward.scheduler;

import static java.util.Objects.requireNonNull;

import dev.rollforward.ledger.JobStatus;
import dev.rollforward.ledger.Lease;
import dev.rollforward.merge.MergeRefusedException;
import dev.rollforward.model.Day;
import dev.rollforward.model.Fingerprint;
import dev.rollforward.model.StoredTable;
import dev.rollforward.pipeline.Archive;
import dev.rollforward.pipeline.ArchivePlan;
import dev.rollforward.pipeline.CatchUp;
import dev.rollforward.pipeline.Completeness;
import dev.rollforward.pipeline.Pipeline;
import dev.rollforward.pipeline.TableSettings;
import dev.rollforward.reconcile.stats.SourceCounts;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Brings one table up to the day that is due, as far as its days are complete, and then archives
 * it.
 */
final class TableChore extends Chore {
  private static final Duration WHILE_WAITING = Duration.ofMinutes(1);

  private final TableSettings table;
  private final Pipeline pipeline;
  private final SourceCounts sourceCounts;
  private @Nullable Outcome last;
  private @Nullable JobStatus logged;

  /** How a catch-up ended, and the partitions that it ended with. */
  private record Outcome(
      String partitions, JobStatus.State state, @Nullable Day day, String message) {}

  TableChore(Shift shift, TableSettings table, SourceCounts sourceCounts) {
    super(shift);
    this.table = table;
    this.pipeline = shift.pipeline();
    this.sourceCounts = sourceCounts;
  }

  @Override
  Duration work(boolean fired) {
    Day due = shift.nights().due();
    shift.log().at("table=%s day=%s".formatted(table.name(), due));
    Completeness complete = Completeness.of(pipeline, pipeline.verified(table), due);
    Day through = Collections.min(List.of(due, complete.through()));
    JobStatus standing;
    try (Lease lease = shift.take(table.name())) {
      Outcome outcome = last;
      // Surveying today's log is billed on MaxCompute, so a tick first asks whether anything
      // changed.
      String inputs = versions(through, table.table().base(), table.table().log());
      if (outcome == null
          || fired
          || !outcome.partitions().equals(inputs + versions(through, table.table().result()))) {
        last = null;
        outcome = catchUp(lease, through, due, inputs);
      }
      last = outcome;
      standing = standingAfter(outcome, complete, due);
      shift.ledger().serviceState().post(table.name(), standing);
    }
    if (standing.state() != JobStatus.State.DONE && !standing.equals(logged)) {
      shift.log().at("table=%s day=%s".formatted(table.name(), standing.day()));
      shift.log().warn(standing.message());
    }
    logged = standing;
    Duration tick = shift.schedule().tick();
    return standing.state() == JobStatus.State.WAITING
        ? Collections.min(List.of(tick, WHILE_WAITING))
        : tick;
  }

  @Override
  void failed(String message, boolean isLasting) {
    shift.postFault(table.name(), message, isLasting);
  }

  private Outcome catchUp(Lease lease, Day through, Day due, String inputs) {
    NavigableMap<Day, String> loads = pipeline.warehouse().partitions(table.table().base());
    TableJournal journal = new TableJournal(shift.log(), table.name(), lease.runId());
    List<String> notices = journal.notices();
    try {
      if (loads.isEmpty() || !loads.firstKey().isAfter(through)) {
        new CatchUp(pipeline.warehouse(), shift.ledger(), sourceCounts, journal, shift::stopIfAsked)
            .run(table, lease, loads.isEmpty() ? due : through, null);
      }
    } catch (MergeRefusedException refusal) {
      return new Outcome(
          inputs + versions(through, table.table().result()),
          loads.isEmpty() ? JobStatus.State.FAILED : JobStatus.State.REFUSED,
          journal.lastBegun(),
          requireNonNull(refusal.getMessage()));
    }
    if (table.retention().dropsAnything()) {
      ArchivePlan dropped = Archive.run(pipeline, table, lease, shift::stopIfAsked);
      if (!dropped.isEmpty()) {
        shift.log().info("Dropped " + dropped.describe() + ".");
      }
      if (dropped.logsHeldBy() != null) {
        notices.add(
            "%s: old logs are kept, since %s.".formatted(table.name(), dropped.logsHeldBy()));
      }
    }
    return new Outcome(
        inputs + versions(through, table.table().result()),
        JobStatus.State.DONE,
        null,
        String.join("\n", notices));
  }

  private JobStatus standingAfter(Outcome outcome, Completeness complete, Day due) {
    if (outcome.state() == JobStatus.State.DONE && complete.through().isBefore(due)) {
      Day missing = pipeline.newestDay(table).map(Day::next).orElse(due);
      if (!missing.isAfter(due)) {
        return new JobStatus(
            JobStatus.State.WAITING,
            due,
            missing,
            "%s is not complete: %s.".formatted(missing, complete.obstacle()));
      }
    }
    return new JobStatus(
        outcome.state(), due, Objects.requireNonNullElse(outcome.day(), due), outcome.message());
  }

  private String versions(Day through, StoredTable... tables) {
    return through
        + Fingerprint.of(
            Stream.of(tables)
                .map(stored -> pipeline.warehouse().partitions(stored).headMap(through, true))
                .toList());
  }
}
