package dev.rollforward.scheduler;

import dev.rollforward.ingest.source.Source;
import dev.rollforward.model.Day;
import dev.rollforward.model.RollforwardException;
import dev.rollforward.pipeline.Pipeline;
import dev.rollforward.reconcile.stats.SourceCounts;
import dev.rollforward.report.ReportPublisher;
import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/**
 * The nightly service. It keeps no schedule of its own: each {@link #pulse} starts the chores that
 * the clock and the ledger say are due.
 */
public final class Service {
  private static final int SOURCE_THREADS = 3;
  private static final int OTHER_THREADS = 4;

  private final Shift shift;
  private final List<Source> sources;
  private final List<Chore> tables = new ArrayList<>();
  private final Chore statistics;
  private final Chore report;
  private final Map<Chore, ExecutorService> threadsOf = new LinkedHashMap<>();
  private @Nullable Day begun;
  private @Nullable Day opened;
  private int running;

  public Service(Pipeline pipeline, ServiceLog log) {
    Settings settings = pipeline.settings();
    this.shift = new Shift(pipeline, new Nights(pipeline), log, new AtomicBoolean());
    this.sources = settings.sources();
    SourceCounts counts =
        new SourceCounts(
            settings.stats(), pipeline.ledger().captures(), pipeline.clock(), log::warn);
    ReportPublisher desk =
        new ReportPublisher(
            settings.report(), settings.home(), pipeline.ledger().outbox(), log::warn);
    settings.tables().forEach(table -> tables.add(new TableChore(shift, table, counts)));
    Chore mail = new MailChore(shift, desk);
    this.report = new ReportChore(shift, desk, this::tablesAreBusy, mail::wake);
    this.statistics = new StatisticsChore(shift, counts, this::open);

    ExecutorService sourceThreads = threads("source", SOURCE_THREADS);
    sources.forEach(
        source ->
            threadsOf.put(
                new SourceChore(shift, source, () -> tables.forEach(Chore::wake)), sourceThreads));
    ExecutorService tableThreads = threads("table", settings.schedule().parallelTables());
    tables.forEach(table -> threadsOf.put(table, tableThreads));
    ExecutorService others = threads("service", OTHER_THREADS);
    List.of(new HeartbeatChore(shift, desk), statistics, report, mail)
        .forEach(chore -> threadsOf.put(chore, others));
    pipeline.ledger().heartbeats().start();
  }

  /** Returns at once. */
  public synchronized void pulse() {
    if (shift.isEnding().get()) {
      return;
    }
    Day due = shift.nights().due();
    if (!due.equals(begun)) {
      begun = due;
      statistics.beginNight();
    }
    threadsOf.forEach(
        (chore, threads) -> {
          boolean mustWait = tables.contains(chore) && !due.equals(opened);
          if (!mustWait && chore.startIfDue(threads, () -> finished(chore))) {
            running++;
          }
        });
  }

  /** For a cron time. Rejects and statistics are looked at again, and any news is mailed. */
  public synchronized void fire() {
    statistics.fire();
    pulse();
  }

  /** Returns whether all work ended in time. */
  public synchronized boolean awaitIdle(Duration limit) throws InterruptedException {
    long end = System.nanoTime() + limit.toNanos();
    while (running > 0 && end - System.nanoTime() > 0) {
      TimeUnit.NANOSECONDS.timedWait(this, end - System.nanoTime());
    }
    return running == 0;
  }

  /**
   * Lets each chore reach a point where it can stop. Returns whether all did in time; the others
   * may be killed safely.
   */
  public boolean stop(Duration limit) throws InterruptedException {
    synchronized (this) {
      shift.isEnding().set(true);
    }
    boolean isIdle = awaitIdle(limit);
    threadsOf.values().forEach(ExecutorService::shutdownNow);
    if (isIdle) {
      sources.forEach(Source::close);
    }
    try {
      shift.ledger().heartbeats().stop();
    } catch (RollforwardException ledgerIsDown) {
      // The stop goes on, and status then calls this service silent.
      shift.log().warn(Shift.describe(ledgerIsDown));
    }
    return isIdle;
  }

  private synchronized void open(Day due) {
    tables.forEach(due.equals(opened) ? Chore::fire : Chore::beginNight);
    opened = due;
    report.fire();
  }

  private synchronized boolean tablesAreBusy() {
    return !Objects.equals(begun, opened) || tables.stream().anyMatch(Chore::isBusy);
  }

  private synchronized void finished(Chore chore) {
    if (tables.contains(chore) && !tablesAreBusy()) {
      report.wake();
    }
    pulse();
    running--;
    notifyAll();
  }

  private static ExecutorService threads(String name, int count) {
    return Executors.newFixedThreadPool(
        count,
        task -> {
          Thread thread = new Thread(null, task, name, 0, /* inheritThreadLocals= */ false);
          thread.setDaemon(true);
          return thread;
        });
  }
}
