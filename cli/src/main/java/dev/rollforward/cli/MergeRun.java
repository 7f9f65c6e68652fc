package dev.rollforward.cli;

import dev.rollforward.ledger.BuiltDay;
import dev.rollforward.merge.MergeRefusedException;
import dev.rollforward.model.Check;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.model.Counts;
import dev.rollforward.model.Day;
import dev.rollforward.model.DayRanges;
import dev.rollforward.model.RollforwardException;
import dev.rollforward.pipeline.FailedChecks;
import dev.rollforward.pipeline.TableSettings;
import dev.rollforward.pipeline.catchup.Merge;
import dev.rollforward.pipeline.reconcile.CollectStatistics;
import dev.rollforward.pipeline.state.DueDay;
import dev.rollforward.pipeline.state.TableState;
import dev.rollforward.warehouse.DamagedPartitionException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Prints each day of a merge or a backfill as it is built, and ends with the report. */
final class MergeRun implements Merge.Listener {
  private final RootCommand root;
  private final Console console;
  private final CommandReport report;
  private final String layout;
  private final Set<String> tablesWithBuiltDays = new HashSet<>();
  private boolean needsAttention;
  private boolean failed;
  private boolean refused;
  private boolean skipped;

  private MergeRun(RootCommand root, CommandReport report, List<TableSettings> tables) {
    int nameWidth =
        tables.stream()
            .mapToInt(table -> table.name().length())
            .reduce("table".length(), Math::max);
    this.root = root;
    this.console = report.console();
    this.report = report;
    this.layout = "%-" + nameWidth + "s  %-8s  %8s  %8s  %8s  %10s  %10s  %s";
  }

  /** Also reads the new files of the statistics folder. */
  static MergeRun begin(
      RootCommand root, Workspace workspace, List<TableSettings> tables, boolean mail) {
    CommandReport report = CommandReport.begin(workspace, root.host().console(), mail);
    CollectStatistics.fromFiles(workspace.pipeline(), List.of());
    return new MergeRun(root, report, tables);
  }

  /** A failure is printed and goes into the report, so that the other tables can go on. */
  void attempt(TableSettings table, Day through, Runnable work) {
    try {
      work.run();
    } catch (RollforwardException e) {
      root.failed(e);
      report.draft().addFailure(table.name(), through, e);
      boolean isAboutData =
          e instanceof MergeRefusedException || e instanceof DamagedPartitionException;
      refused |= isAboutData;
      failed |= !isAboutData;
    }
  }

  /** Returns the exit status. A mail that could not be sent does not change it. */
  int finish(boolean strict) {
    if (report.draft().isEmpty()) {
      report.publisher().sendUnsent();
    } else {
      report.deliver(report.draft().finish());
    }
    if (failed || (refused && !strict)) {
      return ExitStatus.FAILED;
    }
    // A skipped day is tried again by every run, but a later load has replaced it.
    return ExitStatus.done(needsAttention || refused || (skipped && !strict));
  }

  void notReady(String reason) {
    console.message(reason);
    needsAttention = true;
  }

  @Override
  public void building(String table, Day day, int done, int total) {
    console.progress("Merging %s for %s (day %s of %s)".formatted(table, day, done + 1, total));
  }

  @Override
  public void built(String table, BuiltDay day, DueDay due) {
    if (tablesWithBuiltDays.isEmpty()) {
      console.result(
          layout.formatted(
              "table", "day", "inserts", "updates", "deletes", "duplicates", "rows", "verdict"));
    }
    Counts counts = day.counts();
    String remarks =
        (counts.truncates() > 0 ? "  (truncated)" : "")
            + (due.isStale() ? "  (redone: " + due.reason() + ")" : "");
    console.result(
        layout.formatted(
            table,
            day.day(),
            counts.inserts(),
            counts.updates(),
            counts.deletes(),
            counts.duplicates(),
            counts.rowsAfter(),
            day.verdict() + remarks));
    showFindings(console, day);
    tablesWithBuiltDays.add(table);
    needsAttention |= day.hasOpenFailure();
    report.draft().add(table, day);
    if (due.isStale()) {
      report.draft().addRebuilt(table, day.day(), due.reason().toString());
    }
  }

  @Override
  public void rechecked(String table, List<BuiltDay> days, String cause) {
    Map<CheckStatus, List<Day>> byVerdict = new EnumMap<>(CheckStatus.class);
    for (BuiltDay day : days) {
      byVerdict.computeIfAbsent(day.verdict(), unused -> new ArrayList<>()).add(day.day());
      report.draft().add(table, day);
    }
    byVerdict.forEach(
        (verdict, same) ->
            console.result(
                "%s: %s. The verdict is now %s for %s."
                    .formatted(table, cause, verdict, DayRanges.describe(same))));
    needsAttention |= days.stream().anyMatch(BuiltDay::hasOpenFailure);
  }

  @Override
  public void skipped(String table, Day day, MergeRefusedException refusal, Day nextLoad) {
    console.message(refusal.getMessage() + "\nGoing on from the load of " + nextLoad + ".");
    report.draft().addFailure(table, day, refusal);
    skipped = true;
  }

  @Override
  public void incomplete(String table, Day day, String reason) {
    console.message(
        "%s: %s\nRun rollforward ingest first, or build it anyway with --through."
            .formatted(table, reason));
    report.draft().add(table, day, null, List.of(FailedChecks.sources(reason)), "");
    needsAttention = true;
  }

  @Override
  public void printed(String line) {
    console.message(line);
  }

  @Override
  public void finished(TableState state, Day through) {
    String table = state.name();
    if (!tablesWithBuiltDays.contains(table)) {
      console.result("%s: no day to build through %s.".formatted(table, through));
    }
    List<Day> stale = state.staleDaysToRedo().stream().map(DueDay::day).toList();
    if (!stale.isEmpty()) {
      console.message("%s: still stale: %s.".formatted(table, DayRanges.describe(stale)));
    }
    List<Day> failing = state.failedDays().stream().map(BuiltDay::day).toList();
    if (!failing.isEmpty()) {
      console.message(
          "%s: checks fail for %s. See: rollforward status %s"
              .formatted(table, DayRanges.describe(failing), table));
    }
    if (report.byMail()) {
      state.builtDay(through).ifPresent(day -> report.draft().add(table, day));
    }
  }

  static void showFindings(Console console, BuiltDay day) {
    for (Check check : day.checks()) {
      if (check.status() == CheckStatus.FAIL || check.status() == CheckStatus.WARN) {
        console.result(
            "  %s %s: %s"
                .formatted(check.name(), check.status(), check.summary().replace("\n", "\n    ")));
        check.samples().forEach(sample -> console.result("    " + sample));
      }
    }
    if (!day.closedBy().isEmpty()) {
      console.result("  Closed by " + day.closedBy());
    }
  }
}
