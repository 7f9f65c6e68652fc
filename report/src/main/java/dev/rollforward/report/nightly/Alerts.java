package dev.rollforward.report.nightly;

import dev.rollforward.ledger.JobStatus;
import dev.rollforward.model.Check;
import dev.rollforward.model.Day;
import dev.rollforward.model.Fingerprint;
import dev.rollforward.pipeline.FailedChecks;
import dev.rollforward.report.ReportDraft;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** What ops must be told now: tables and sources that fail, and days that are late. */
final class Alerts {
  /**
   * The kind stays the same while the problem lasts, even if its message changes. It feeds a stored
   * fingerprint.
   */
  record Alert(String kind, Day day, Check check) {}

  /**
   * What the ledger says of one table.
   *
   * @param job how the service's last run for the table ended, or null if it has had none
   * @param sources the last status of each source that feeds the table, by the source's id
   */
  record TableProgress(
      String table,
      boolean isDueDayBuilt,
      @Nullable JobStatus job,
      Map<String, JobStatus> sources) {}

  private final Predicate<Day> isLate;
  private final Map<String, List<Alert>> byTable = new TreeMap<>();
  private final List<String> notices = new ArrayList<>();
  private boolean nightIsOver = true;

  /** The predicate says whether a day's deadline has passed. */
  Alerts(List<TableProgress> tables, Day due, Predicate<Day> isLate, boolean showsRowValues) {
    this.isLate = isLate;
    for (TableProgress table : tables) {
      judge(table, due, showsRowValues);
      table
          .sources()
          .forEach(
              (source, status) -> {
                if (status.hasFailed()) {
                  add(table, source, due, FailedChecks.sources(status.message()));
                }
              });
    }
  }

  /** Whether every table has either finished the due day or raised an alert. */
  boolean nightIsOver() {
    return nightIsOver;
  }

  boolean isEmpty() {
    return byTable.isEmpty();
  }

  List<Alert> of(String table) {
    return byTable.getOrDefault(table, List.of());
  }

  /** Lines for the report that are not alerts, such as why old logs are kept. */
  List<String> notices() {
    return notices;
  }

  /** Changes when an alert begins or ends. Empty when there are no alerts. */
  String fingerprint() {
    return isEmpty()
        ? ""
        : Fingerprint.of(
            byTable.entrySet().stream()
                .map(table -> table.getKey() + table.getValue().stream().map(Alert::kind).toList())
                .toList());
  }

  private void judge(TableProgress table, Day due, boolean showsRowValues) {
    JobStatus job = table.job();
    if (job == null || job.due().isBefore(due)) {
      // A merge by hand removes the job's status, so a built day with no status is no problem.
      if (job != null || !table.isDueDayBuilt()) {
        addIfLate(
            table,
            due,
            FailedChecks.merge(
                "its merge has not finished by the deadline. See the service's log."));
      }
      return;
    }
    switch (job.state()) {
      case DONE -> job.message().lines().forEach(notices::add);
      case WAITING ->
          addIfLate(
              table, job.day(), FailedChecks.sources(job.message() + " The merge waits for it."));
      case RETRYING -> {
        if (table.isDueDayBuilt()) {
          nightIsOver &= isLate.test(due);
        } else {
          addIfLate(table, job.day(), FailedChecks.merge(job.message()));
        }
      }
      case FAILED -> add(table, "failed", job.day(), FailedChecks.merge(job.message()));
      case REFUSED ->
          add(table, "refused", job.day(), ReportDraft.refusal(job.message(), showsRowValues));
    }
  }

  private void addIfLate(TableProgress table, Day day, Check check) {
    if (isLate.test(day)) {
      add(table, "late", day, check);
    } else {
      nightIsOver = false;
    }
  }

  private void add(TableProgress table, String kind, Day day, Check check) {
    byTable
        .computeIfAbsent(table.table(), unused -> new ArrayList<>())
        .add(new Alert(kind, day, check));
  }
}
