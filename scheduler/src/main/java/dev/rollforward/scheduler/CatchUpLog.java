package dev.rollforward.scheduler;

import dev.rollforward.ledger.BuiltDay;
import dev.rollforward.merge.MergeRefusedException;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.model.Counts;
import dev.rollforward.model.Day;
import dev.rollforward.pipeline.catchup.ScheduledCatchUp;
import dev.rollforward.pipeline.retention.RetentionPlan;
import dev.rollforward.pipeline.state.DueDay;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;
import org.slf4j.event.Level;

/** Logs one catch-up, and keeps the lines that the report should show of it. */
final class CatchUpLog implements ScheduledCatchUp.Listener {
  private static final Logger log = LoggerFactory.getLogger(CatchUpLog.class);

  private final String table;
  private final List<String> notices = new ArrayList<>();
  private String runId = "";
  private @Nullable Day lastDay;
  private volatile Map<String, String> fields = Map.of();

  CatchUpLog(String table) {
    this.table = table;
  }

  /** Sets the fields of this thread's next log lines. */
  static void at(String table, Day day) {
    MDC.setContextMap(Map.of("table", table, "day", day.toString()));
  }

  @Override
  public void started(String runId) {
    this.runId = runId;
    this.fields = MDC.getCopyOfContextMap();
  }

  @Override
  public void building(String unused, Day day, int done, int total) {
    lastDay = day;
    inRun(day);
    log.info("Merging day {} of {}.", done + 1, total);
  }

  @Override
  public void built(String unused, BuiltDay day, DueDay due) {
    Counts counts = day.counts();
    String again = due.isStale() ? " again, since " + due.reason() : "";
    String changes =
        "inserts=%s updates=%s deletes=%s duplicates=%s"
            .formatted(counts.inserts(), counts.updates(), counts.deletes(), counts.duplicates());
    logVerdict(day, "Published%s: %s rows=%s".formatted(again, changes, counts.rowsAfter()));
  }

  @Override
  public void rechecked(String unused, List<BuiltDay> days, String cause) {
    days.forEach(day -> logVerdict(day, "Checked again:"));
  }

  @Override
  public void skipped(String unused, Day day, MergeRefusedException refusal, Day nextLoad) {
    String notice =
        "%s: %s cannot be merged, so the table goes on from the load of %s. See why with: rollforward merge %s"
            .formatted(table, day, nextLoad, table);
    log.warn("{}", notice);
    notices.add(notice);
  }

  @Override
  public void printed(String line) {
    MDC.setContextMap(fields);
    log.info("{}", line);
  }

  @Override
  public void dropped(RetentionPlan dropped) {
    if (!dropped.isEmpty()) {
      log.info("Dropped {}.", dropped.describe());
    }
    dropped.notice(table).ifPresent(notices::add);
  }

  @Override
  public Optional<Day> lastDay() {
    return Optional.ofNullable(lastDay);
  }

  @Override
  public List<String> notices() {
    return notices;
  }

  private void logVerdict(BuiltDay day, String what) {
    inRun(day.day());
    log.atLevel(day.verdict() == CheckStatus.FAIL ? Level.WARN : Level.INFO)
        .log("{} verdict={}", what, day.verdict());
  }

  private void inRun(Day day) {
    fields = Map.of("table", table, "day", day.toString(), "run", runId);
    MDC.setContextMap(fields);
  }
}
