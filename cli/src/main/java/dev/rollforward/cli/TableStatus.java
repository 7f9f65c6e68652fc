package dev.rollforward.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rollforward.ledger.BuiltDay;
import dev.rollforward.ledger.JobStatus;
import dev.rollforward.ledger.LedgerJson;
import dev.rollforward.ledger.Runs;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.model.Day;
import dev.rollforward.pipeline.DueDay;
import dev.rollforward.pipeline.TableSettings;
import dev.rollforward.pipeline.TableState;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where one table stands.
 *
 * @param lagDays how many complete days come after the newest
 * @param latest the newest day's record, unless that day is only a load
 * @param running whether a run holds the table now
 * @param isBehind whether a day is missing after its deadline
 * @param standing what holds the service up, if anything does
 */
record TableStatus(
    String table,
    @Nullable Day newestDay,
    @Nullable Long lagDays,
    @Nullable BuiltDay latest,
    List<DueDay> stale,
    List<BuiltDay> failed,
    long openRejects,
    Runs.@Nullable Run lastRun,
    boolean running,
    boolean isBehind,
    @Nullable JobStatus standing) {
  static TableStatus of(
      Workspace workspace,
      TableSettings table,
      Optional<Day> overdue,
      @Nullable JobStatus standing) {
    TableState state = workspace.state(table);
    Day newest = state.newestDay().orElse(null);
    List<BuiltDay> built = state.builtDays();
    return new TableStatus(
        table.name(),
        newest,
        newest == null
            ? null
            : Math.max(
                0, ChronoUnit.DAYS.between(newest.date(), workspace.today().previous().date())),
        built.stream().filter(day -> day.day().equals(newest)).findFirst().orElse(null),
        state.staleDays(),
        built.stream().filter(day -> day.verdict() == CheckStatus.FAIL).toList(),
        state.openRejects(),
        workspace.ledger().runs().last(table.name()).orElse(null),
        workspace.ledger().leases().isHeld(table.name()),
        newest != null && overdue.filter(newest::isBefore).isPresent(),
        standing == null || standing.state() == JobStatus.State.DONE ? null : standing);
  }

  static List<Day> failedDays(TableState state) {
    return state.builtDays().stream()
        .filter(day -> day.verdict() == CheckStatus.FAIL)
        .map(BuiltDay::day)
        .toList();
  }

  boolean mergeFailed() {
    boolean byHand =
        lastRun != null && lastRun.failure() != null && lastRun.command().equals("merge");
    return byHand || (standing != null && standing.hasFailed());
  }

  boolean needsAttention() {
    return isBehind || mergeFailed() || !stale.isEmpty() || !failed.isEmpty();
  }

  CheckStatus verdict() {
    return latest == null ? CheckStatus.NOT_CHECKED : latest.verdict();
  }

  /** One of done, failed, running and interrupted. */
  String outcomeOf(Runs.Run run) {
    if (run.finished()) {
      return run.failure() == null ? "done" : "failed";
    }
    return running ? "running" : "interrupted";
  }

  ObjectNode toJson() {
    ObjectNode json =
        JsonNodeFactory.instance
            .objectNode()
            .put("table", table)
            .put("newest_day", Objects.toString(newestDay, null))
            .put("lag_days", lagDays)
            .put("verdict", verdict().toString())
            .put("open_rejects", openRejects)
            .put("behind", isBehind)
            .put("held_up_by", standing == null ? null : standing.message());
    json.set("counts", latest == null ? null : LedgerJson.write(latest.counts()));
    json.set("checks", LedgerJson.write(latest == null ? List.of() : latest.checks()));
    ArrayNode staleDays = json.putArray("stale_days");
    stale.forEach(due -> staleDays.add(due.day().toString()));
    ArrayNode failedDays = json.putArray("failed_days");
    failed.forEach(
        day ->
            failedDays
                .addObject()
                .put("ds", day.day().toString())
                .set("checks", LedgerJson.write(day.checks())));
    if (lastRun == null) {
      return json.putNull("last_run");
    }
    json.putObject("last_run")
        .put("command", lastRun.command())
        .put("started", lastRun.started().toString())
        .put("outcome", outcomeOf(lastRun))
        .put("failure", lastRun.failure());
    return json;
  }
}
