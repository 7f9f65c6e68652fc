package dev.rollforward.cli;

import dev.rollforward.ledger.Lease;
import dev.rollforward.model.Day;
import dev.rollforward.model.RollforwardException;
import dev.rollforward.pipeline.CatchUp;
import dev.rollforward.pipeline.Completeness;
import dev.rollforward.pipeline.Pipeline;
import dev.rollforward.pipeline.TableSettings;
import dev.rollforward.pipeline.TableState;
import dev.rollforward.reconcile.stats.SourceCounts;
import java.util.Collections;
import java.util.List;
import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/** One merge or backfill: catches tables up, prints each day, and ends with the report. */
final class MergeRun {
  private final RootCommand main;
  private final Workspace workspace;
  private final boolean mail;
  private final MergeReport lines;
  private final ReportDraft draft;
  private final CatchUp catchUp;
  private boolean failed;
  private boolean isHeldBack;

  MergeRun(RootCommand main, Workspace workspace, List<TableSettings> tables, boolean mail) {
    Reports.requireMail(workspace, mail);
    SourceCounts sourceCounts = workspace.sourceCounts();
    sourceCounts.collect(false);
    this.main = main;
    this.workspace = workspace;
    this.mail = mail;
    this.lines = new MergeReport(main.host().console(), tables);
    this.draft = new ReportDraft(workspace.settings(), workspace.ledger());
    this.catchUp =
        new CatchUp(
            workspace.warehouse(),
            workspace.ledger(),
            sourceCounts,
            draft.listening(lines),
            () -> {});
  }

  /** Through yesterday, as far as the table's sources have completed its days. */
  void catchUp(TableSettings table) {
    Day yesterday = workspace.today().previous();
    attempt(
        table,
        yesterday,
        () -> {
          Pipeline pipeline = workspace.pipeline();
          Day through = yesterday;
          if (Completeness.isKnownFor(pipeline, table)) {
            Completeness complete = Completeness.of(pipeline, table, yesterday);
            if (complete.through().isBefore(yesterday)
                && pipeline
                    .newestDay(table)
                    .filter(newest -> newest.isBefore(yesterday))
                    .isPresent()) {
              through = complete.through();
              holdBack(
                  table,
                  Collections.max(List.of(through, pipeline.newestDay(table).orElseThrow())).next(),
                  complete);
            }
          }
          run(table, endFor(table, through), null);
        });
  }

  void catchUp(TableSettings table, Day through, @Nullable Day rebuildFrom) {
    attempt(table, through, () -> run(table, through, rebuildFrom));
  }

  /** A failure is told and goes into the report, so that the other tables can follow. */
  private void attempt(TableSettings table, Day through, Runnable work) {
    try {
      work.run();
    } catch (RollforwardException e) {
      main.failed(e);
      draft.addFailure(table.name(), through, e);
      failed = true;
    }
  }

  private void run(TableSettings table, Day through, @Nullable Day rebuildFrom) {
    try (Lease lease =
        workspace.lease(
            workspace.verified(table).name(), rebuildFrom == null ? "merge" : "backfill")) {
      TableState state = catchUp.run(table, lease, through, rebuildFrom);
      lines.finished(table.name(), state, through);
      if (state.staleDays().isEmpty()
          && !state.newestDay().orElseThrow().isBefore(workspace.today().previous())) {
        workspace.ledger().serviceState().clear(table.name());
      }
      if (mail) {
        state
            .builtDay(through)
            .ifPresent(day -> draft.add(table.name(), through, day.counts(), day.checks()));
      }
    }
  }

  private void holdBack(TableSettings table, Day day, Completeness complete) {
    String reason = "%s is not complete: %s.".formatted(day, complete.obstacle());
    main.host()
        .console()
        .message(
            "%s: %s\nRun rollforward ingest first, or build it all the same with --through."
                .formatted(table.name(), reason));
    draft.add(table.name(), day, null, List.of(ReportDraft.sourcesFailure(reason)));
    isHeldBack = true;
  }

  /** Returns the exit status, in which a mail fault plays no part. */
  int finish() {
    if (draft.isEmpty()) {
      workspace.reportDesk().sendUnsent();
    } else {
      Reports.deliver(
          workspace, main.host().console(), draft.finish(main.host().clock().instant()), mail);
    }
    return failed ? ExitStatus.FAILED : ExitStatus.done(lines.needsAttention() || isHeldBack);
  }

  /** A table that was first loaded for today has nothing to build yet, which is no failure. */
  private Day endFor(TableSettings table, Day through) {
    NavigableMap<Day, String> loads = workspace.warehouse().partitions(table.table().base());
    return !loads.isEmpty() && loads.firstKey().isAfter(through) ? loads.firstKey() : through;
  }
}
