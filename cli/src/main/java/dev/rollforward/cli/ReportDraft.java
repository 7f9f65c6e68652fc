package dev.rollforward.cli;

import static java.util.Objects.requireNonNull;

import dev.rollforward.cli.settings.Settings;
import dev.rollforward.ledger.BuiltDay;
import dev.rollforward.ledger.Ledger;
import dev.rollforward.merge.MergeRefusedException;
import dev.rollforward.model.Check;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.model.Counts;
import dev.rollforward.model.Day;
import dev.rollforward.model.DayRanges;
import dev.rollforward.model.RollforwardException;
import dev.rollforward.pipeline.CatchUp;
import dev.rollforward.pipeline.DueDay;
import dev.rollforward.pipeline.OpenRejects;
import dev.rollforward.pipeline.TableSettings;
import dev.rollforward.report.Report;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Gathers what a run did and found, from any number of threads, and makes the report of it. */
public final class ReportDraft {
  private static final int CHART_DAYS = 14;
  public static final String MERGE = "merge";

  private final Settings settings;
  private final Ledger ledger;
  private final Map<String, SortedMap<Day, Report.TableDay>> days = new HashMap<>();
  private final Map<String, Map<String, List<Day>>> redone = new TreeMap<>();
  private final List<String> notices = new ArrayList<>();

  public ReportDraft(Settings settings, Ledger ledger) {
    this.settings = settings;
    this.ledger = ledger;
  }

  /** Passes on what it hears, and notes it for the report. */
  public CatchUp.Listener listening(CatchUp.Listener next) {
    return new CatchUp.Listener() {
      @Override
      public void building(String table, Day day, int done, int total) {
        next.building(table, day, done, total);
      }

      @Override
      public void built(String table, BuiltDay day, DueDay.Reason reason) {
        add(table, day.day(), day.counts(), day.checks());
        if (new DueDay(day.day(), reason).isStale()) {
          noteRedone(table, day.day(), reason.toString());
        }
        next.built(table, day, reason);
      }

      @Override
      public void rechecked(String table, List<BuiltDay> rechecked) {
        rechecked.forEach(day -> add(table, day.day(), day.counts(), day.checks()));
        next.rechecked(table, rechecked);
      }

      @Override
      public void passedOver(String table, Day day, MergeRefusedException refusal, Day nextLoad) {
        addFailure(table, day, refusal);
        next.passedOver(table, day, refusal, nextLoad);
      }

      @Override
      public void note(String message) {
        next.note(message);
      }
    };
  }

  public synchronized void add(String table, Day day, @Nullable Counts counts, List<Check> checks) {
    days.computeIfAbsent(table, unused -> new TreeMap<>())
        .put(day, new Report.TableDay(table, day, counts, 0, checks, new TreeMap<>(), null));
  }

  /** For a day that is not as it should be, whatever its checks say. */
  public static Check failure(String reason) {
    return new Check(MERGE, CheckStatus.FAIL, reason, List.of());
  }

  /** For a day whose changes cannot be had. */
  public static Check sourcesFailure(String reason) {
    return new Check("sources", CheckStatus.FAIL, reason, List.of());
  }

  public void addFailure(String table, Day day, RuntimeException fault) {
    String reason =
        fault instanceof RollforwardException
            ? requireNonNull(fault.getMessage())
            : fault.toString();
    add(
        table,
        day,
        null,
        List.of(
            fault instanceof MergeRefusedException ? refusal(settings, reason) : failure(reason)));
  }

  /** A refusal names the row that caused it, which the settings may keep out of reports. */
  public static Check refusal(Settings settings, String reason) {
    return failure(
        settings.report().rowValues()
            ? reason
            : "The merge refused this day. `rollforward status` says why.");
  }

  public synchronized void notice(String line) {
    notices.add(line);
  }

  public synchronized boolean isEmpty() {
    return days.isEmpty() && notices.isEmpty();
  }

  public synchronized Report finish(Instant now) {
    List<String> news = new ArrayList<>();
    redone.forEach(
        (table, byReason) ->
            byReason.forEach(
                (reason, some) ->
                    news.add(
                        "%s: rebuilt %s, since %s."
                            .formatted(table, DayRanges.describe(some), reason))));
    news.addAll(notices);
    return new Report(
        now,
        settings.timezone(),
        settings.tables().stream()
            .filter(table -> days.containsKey(table.name()))
            .flatMap(this::completed)
            .toList(),
        news);
  }

  public synchronized void noteRedone(String table, Day day, String reason) {
    redone
        .computeIfAbsent(table, unused -> new LinkedHashMap<>())
        .computeIfAbsent(reason, unused -> new ArrayList<>())
        .add(day);
  }

  private Stream<Report.TableDay> completed(TableSettings table) {
    OpenRejects rejects = ledger.rejects().openFor(table.rules());
    NavigableMap<Day, Counts> counts = new TreeMap<>();
    ledger.days().of(table.name()).forEach((day, built) -> counts.put(day, built.counts()));
    return requireNonNull(days.get(table.name())).values().stream()
        .map(
            found ->
                new Report.TableDay(
                    found.table(),
                    found.day(),
                    found.counts(),
                    rejects.count(found.day()),
                    found.checks(),
                    counts.subMap(found.day().plus(-CHART_DAYS), false, found.day(), true),
                    NextCommand.after(found).orElse(null)));
  }
}
