package dev.rollforward.scheduler;

import dev.rollforward.ingest.source.Source;
import dev.rollforward.ledger.JobStatus;
import dev.rollforward.model.Check;
import dev.rollforward.model.Day;
import dev.rollforward.model.Fingerprint;
import dev.rollforward.pipeline.TableSettings;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What ops must be told now, by the ledger: tables and sources that fail, and days that are late.
 */
final class Alerts {

  private final Map<String, List<Trouble>> byTable = new TreeMap<>();
  private final List<String> notices = new ArrayList<>();
  private boolean nightIsOver = true;

  /** The kind stays the same while the trouble does, whatever its message. */
  record Trouble(String kind, Day day, Check check) {}

  Alerts(Shift shift, Day due) {
    Settings settings = shift.pipeline().settings();
    Map<String, JobStatus> standings = shift.ledger().serviceState().jobStatuses();
    for (TableSettings table : settings.tables()) {
      look(shift, table, due, standings.get(table.name()));
      for (Source source : settings.sources()) {
        JobStatus standing = standings.get(source.name());
        if (standing != null && standing.hasFailed() && source.feeds(table.name())) {
          add(table, source.name(), due, ReportDraft.sourcesFailure(standing.message()));
        }
      }
    }
  }

  /** Whether every table is done with the day that is due, or is a trouble. */
  boolean nightIsOver() {
    return nightIsOver;
  }

  boolean isEmpty() {
    return byTable.isEmpty();
  }

  List<Trouble> of(String table) {
    return byTable.getOrDefault(table, List.of());
  }

  List<String> notices() {
    return notices;
  }

  /** No text if there is none. */
  String fingerprint() {
    return isEmpty()
        ? ""
        : Fingerprint.of(
            byTable.entrySet().stream()
                .map(
                    table -> table.getKey() + table.getValue().stream().map(Trouble::kind).toList())
                .toList());
  }

  private void look(Shift shift, TableSettings table, Day due, @Nullable JobStatus standing) {
    if (standing == null || standing.due().isBefore(due)) {
      // A standing that a merge by hand has cleared comes back with the next look.
      boolean isBuilt = shift.ledger().days().has(table.name(), due);
      if (standing != null || !isBuilt) {
        lateOrPending(
            shift,
            table,
            due,
            ReportDraft.failure(
                "its merge has not finished by the deadline. See the service's log."));
      }
      return;
    }
    switch (standing.state()) {
      case DONE -> standing.message().lines().forEach(notices::add);
      case WAITING ->
          lateOrPending(
              shift,
              table,
              standing.day(),
              ReportDraft.sourcesFailure(standing.message() + " The merge waits for it."));
      case RETRYING -> {
        if (!shift.ledger().days().has(table.name(), due)) {
          lateOrPending(shift, table, standing.day(), ReportDraft.failure(standing.message()));
        } else {
          nightIsOver &= shift.nights().isLate(due);
        }
      }
      case FAILED -> add(table, "failed", standing.day(), ReportDraft.failure(standing.message()));
      case REFUSED ->
          add(
              table,
              "refused",
              standing.day(),
              ReportDraft.refusal(shift.pipeline().settings(), standing.message()));
    }
  }

  private void lateOrPending(Shift shift, TableSettings table, Day day, Check check) {
    if (shift.nights().isLate(day)) {
      add(table, "late", day, check);
    } else {
      nightIsOver = false;
    }
  }

  private void add(TableSettings table, String kind, Day day, Check check) {
    byTable
        .computeIfAbsent(table.name(), unused -> new ArrayList<>())
        .add(new Trouble(kind, day, check));
  }
}
