package dev.rollforward.cli;

import dev.rollforward.ledger.BuiltDay;
import dev.rollforward.merge.MergeRefusedException;
import dev.rollforward.model.Check;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.model.Counts;
import dev.rollforward.model.Day;
import dev.rollforward.model.DayRanges;
import dev.rollforward.pipeline.CatchUp;
import dev.rollforward.pipeline.DueDay;
import dev.rollforward.pipeline.TableSettings;
import dev.rollforward.pipeline.TableState;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Prints each day's counts and verdict as it is merged. */
final class MergeReport implements CatchUp.Listener {
  private final Console console;
  private final String layout;
  private final Set<String> tablesWithNews = new HashSet<>();
  private boolean hasHeading;
  private boolean needsAttention;

  MergeReport(Console console, List<TableSettings> tables) {
    int nameWidth =
        tables.stream()
            .mapToInt(table -> table.name().length())
            .reduce("table".length(), Math::max);
    this.console = console;
    this.layout = "%-" + nameWidth + "s  %-8s  %8s  %8s  %8s  %10s  %10s  %s";
  }

  boolean needsAttention() {
    return needsAttention;
  }

  @Override
  public void building(String table, Day day, int done, int total) {
    console.progress("Merging %s for %s (day %s of %s)".formatted(table, day, done + 1, total));
  }

  @Override
  public void built(String table, BuiltDay day, DueDay.Reason reason) {
    if (!hasHeading) {
      console.result(
          layout.formatted(
              "table", "day", "inserts", "updates", "deletes", "duplicates", "rows", "verdict"));
      hasHeading = true;
    }
    Counts counts = day.counts();
    String remarks =
        (counts.truncates() > 0 ? "  (truncated)" : "")
            + (new DueDay(day.day(), reason).isStale() ? "  (redone: " + reason + ")" : "");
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
    tablesWithNews.add(table);
    needsAttention |= day.verdict() == CheckStatus.FAIL;
  }

  @Override
  public void rechecked(String table, List<BuiltDay> days) {
    Map<CheckStatus, List<Day>> byVerdict = new EnumMap<>(CheckStatus.class);
    days.forEach(
        day ->
            byVerdict.computeIfAbsent(day.verdict(), unused -> new ArrayList<>()).add(day.day()));
    byVerdict.forEach(
        (verdict, same) ->
            console.result(
                "%s: the rejects or the statistics changed. The verdict is now %s for %s."
                    .formatted(table, verdict, DayRanges.describe(same))));
    needsAttention |= byVerdict.containsKey(CheckStatus.FAIL);
  }

  @Override
  public void passedOver(String table, Day day, MergeRefusedException refusal, Day nextLoad) {
    console.message(refusal.getMessage() + "\nGoing on from the load of " + nextLoad + ".");
    needsAttention = true;
  }

  /** Says where a table stands after its run, if the lines above have not. */
  void finished(String table, TableState state, Day through) {
    if (!tablesWithNews.contains(table)) {
      console.result("%s: no day to build through %s.".formatted(table, through));
    }
    List<Day> stale = state.staleDays().stream().map(DueDay::day).toList();
    if (!stale.isEmpty()) {
      console.message("%s: still stale: %s.".formatted(table, DayRanges.describe(stale)));
    }
    List<Day> failed = TableStatus.failedDays(state);
    if (!failed.isEmpty()) {
      console.message(
          "%s: checks fail for %s. See: rollforward status %s"
              .formatted(table, DayRanges.describe(failed), table));
    }
  }

  static void showFindings(Console console, BuiltDay day) {
    for (Check check : day.checks()) {
      if (check.status() == CheckStatus.FAIL || check.status() == CheckStatus.WARN) {
        console.result("  %s %s: %s".formatted(check.name(), check.status(), check.summary()));
        check.samples().forEach(sample -> console.result("    " + sample));
      }
    }
  }

  @Override
  public void note(String message) {
    console.message(message);
  }
}
