package dev.rollforward.scheduler;

import dev.rollforward.ledger.BuiltDay;
import dev.rollforward.merge.MergeRefusedException;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.model.Counts;
import dev.rollforward.model.Day;
import dev.rollforward.pipeline.CatchUp;
import dev.rollforward.pipeline.DueDay;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Logs one catch-up, and keeps what the report should say of it. */
final class TableJournal implements CatchUp.Listener {
  private final ServiceLog log;
  private final String table;
  private final String run;
  private final List<String> notices = new ArrayList<>();
  private @Nullable Day lastBegun;

  TableJournal(ServiceLog log, String table, String run) {
    this.log = log;
    this.table = table;
    this.run = run;
  }

  List<String> notices() {
    return notices;
  }

  @Nullable Day lastBegun() {
    return lastBegun;
  }

  @Override
  public void building(String unused, Day day, int done, int total) {
    lastBegun = day;
    at(day);
    log.info("Merging day %s of %s.".formatted(done + 1, total));
  }

  @Override
  public void built(String unused, BuiltDay day, DueDay.Reason reason) {
    Counts counts = day.counts();
    tell(
        day,
        "Published%s: inserts=%s updates=%s deletes=%s duplicates=%s rows=%s"
            .formatted(
                new DueDay(day.day(), reason).isStale() ? " again, since " + reason : "",
                counts.inserts(),
                counts.updates(),
                counts.deletes(),
                counts.duplicates(),
                counts.rowsAfter()));
  }

  @Override
  public void rechecked(String unused, List<BuiltDay> days) {
    days.forEach(day -> tell(day, "Checked again:"));
  }

  @Override
  public void passedOver(String unused, Day day, MergeRefusedException refusal, Day nextLoad) {
    String notice =
        "%s: %s cannot be merged, so the table goes on from the load of %s. See why with: rollforward merge %s"
            .formatted(table, day, nextLoad, table);
    log.warn(notice);
    notices.add(notice);
  }

  @Override
  public void note(String message) {
    log.info(message);
  }

  private void tell(BuiltDay day, String what) {
    at(day.day());
    Consumer<String> level = day.verdict() == CheckStatus.FAIL ? log::warn : log::info;
    level.accept(what + " verdict=" + day.verdict());
  }

  private void at(Day day) {
    log.at("table=%s day=%s run=%s".formatted(table, day, run));
  }
}
