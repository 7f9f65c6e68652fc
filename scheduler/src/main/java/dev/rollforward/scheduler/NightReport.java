package dev.rollforward.scheduler;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import dev.rollforward.ledger.BuiltDay;
import dev.rollforward.model.Check;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.model.Day;
import dev.rollforward.model.DayRanges;
import dev.rollforward.pipeline.TableSettings;
import dev.rollforward.report.Report;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.SortedMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One report for all tables, made from the ledger alone, so that it also holds what other processes
 * did.
 */
final class NightReport {
  /** Of a longer catch-up, only the failures among the older days are shown. */
  private static final int MOST_DAYS = 31;

  private static final int MOST_SKIPPED = 20;

  private final Shift shift;
  private final ReportDraft draft;
  private final Map<String, List<BuiltDay>> told = new HashMap<>();
  private final SortedMap<String, Long> skipped;
  private boolean hasNewFailure;

  NightReport(Shift shift, Day due, Alerts troubles) {
    this.shift = shift;
    this.draft = new ReportDraft(shift.pipeline().settings(), shift.ledger());
    for (TableSettings table : shift.pipeline().settings().tables()) {
      add(table, due, troubles.of(table.name()));
    }
    troubles.notices().forEach(draft::notice);
    this.skipped = shift.ledger().serviceState().skipped();
    if (!skipped.isEmpty()) {
      draft.notice(
          "Records were skipped, since these are no table's source-table: %s%s."
              .formatted(
                  skipped.entrySet().stream()
                      .limit(MOST_SKIPPED)
                      .map(table -> table.getKey() + " (" + table.getValue() + ")")
                      .collect(joining(", ")),
                  skipped.size() > MOST_SKIPPED
                      ? " and " + (skipped.size() - MOST_SKIPPED) + " more"
                      : ""));
    }
  }

  boolean hasNews() {
    return told.values().stream().anyMatch(days -> !days.isEmpty());
  }

  boolean hasNewFailure() {
    return hasNewFailure;
  }

  Report report() {
    return draft.finish(shift.now());
  }

  void markReported() {
    told.forEach(shift.ledger().notifications()::markReported);
    skipped.forEach(
        (table, records) -> shift.ledger().serviceState().countSkipped(table, -records));
  }

  private void add(TableSettings table, Day due, List<Alerts.Trouble> troubles) {
    String name = table.name();
    NavigableMap<Day, String> news = shift.ledger().notifications().unreported(name);
    NavigableMap<Day, BuiltDay> built = shift.ledger().days().of(name);
    List<BuiltDay> unreported =
        news.keySet().stream().map(day -> requireNonNull(built.get(day))).toList();
    told.put(name, unreported);

    NavigableSet<Day> shown =
        news.descendingKeySet().stream().limit(MOST_DAYS).collect(toCollection(TreeSet::new));
    for (BuiltDay day : unreported) {
      if (day.verdict() == CheckStatus.FAIL) {
        shown.add(day.day());
        hasNewFailure = true;
      }
    }
    troubles.forEach(trouble -> shown.add(trouble.day()));
    if (built.containsKey(due) || troubles.isEmpty()) {
      shown.add(due);
    }
    shown.forEach(day -> addDay(name, day, built.get(day), troubles));

    news.forEach(
        (day, reason) -> {
          if (!reason.isEmpty()) {
            draft.noteRedone(name, day, reason);
          }
        });
    List<Day> stillFailing =
        built.values().stream()
            .filter(day -> day.verdict() == CheckStatus.FAIL && !shown.contains(day.day()))
            .map(BuiltDay::day)
            .toList();
    if (!stillFailing.isEmpty()) {
      draft.notice(
          "%s: checks still fail for %s.".formatted(name, DayRanges.describe(stillFailing)));
    }
  }

  private void addDay(
      String table, Day day, @Nullable BuiltDay built, List<Alerts.Trouble> troubles) {
    List<Check> checks =
        new ArrayList<>(
            troubles.stream()
                .filter(trouble -> trouble.day().equals(day))
                .map(Alerts.Trouble::check)
                .toList());
    if (built != null) {
      checks.addAll(built.checks());
    } else if (checks.isEmpty()) {
      checks.add(
          Check.notChecked(
              ReportDraft.MERGE,
              "the day was not merged: it is a load, precedes the first, or is still to come"));
    }
    draft.add(table, day, built == null ? null : built.counts(), checks);
  }
}
