package dev.rollforward.reconcile.stats;

import dev.rollforward.ingest.SourceTable;
import dev.rollforward.ledger.Captures;
import dev.rollforward.merge.check.LogCounter;
import dev.rollforward.model.Check;
import dev.rollforward.model.Day;
import java.nio.file.Path;
import java.time.Clock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Compares what GoldenGate counted with the distinct changes in the log. A table's captures are
 * read once and remembered, so work table by table. What another process adds is seen after the
 * next {@link #addFiles} or {@link #collect}.
 */
public final class SourceCounts {
  public static final String NAME = "source-counts";

  private static final int REMEMBERED_TABLES = 16;

  private final StatsSettings settings;
  private final Captures captures;
  private final CaptureCollector intake;
  private final Map<String, TableHistory> histories = new LinkedHashMap<>();

  public SourceCounts(
      StatsSettings settings, Captures captures, Clock clock, Consumer<String> notes) {
    this.settings = settings;
    this.captures = captures;
    this.intake = new CaptureCollector(settings, captures, clock, notes);
  }

  /**
   * Keeps the files' statistics in the ledger, and may be repeated. If one file is missing or has
   * none that can be used, this throws and nothing is kept.
   */
  public synchronized void addFiles(List<Path> files) {
    histories.clear();
    intake.addFiles(files);
  }

  /**
   * Runs the command if asked, and reads the folder's new and changed files. A bad capture or a
   * failed command is noted and kept, and warns in the days that it concerns.
   */
  public synchronized void collect(boolean runCommand) {
    histories.clear();
    if (runCommand) {
      intake.runCommand();
    }
    intake.readFolder();
  }

  /** Asks the log once, or not at all if there is nothing to compare. */
  public Check check(SourceTable table, Day day, LogCounter log) {
    return Judgement.of(table, evidence(table, day), log);
  }

  /** Changes when anything that {@link #check} rests on does, apart from the log. */
  public String fingerprint(SourceTable table, Day day) {
    return evidence(table, day).fingerprint();
  }

  private Evidence evidence(SourceTable table, Day day) {
    return history(table.sourceName()).on(day, table.calendar().businessZone());
  }

  private synchronized TableHistory history(String sourceName) {
    if (histories.size() == REMEMBERED_TABLES && !histories.containsKey(sourceName)) {
      histories.remove(histories.keySet().iterator().next());
    }
    return histories.computeIfAbsent(
        sourceName, name -> new TableHistory(new TableName(name), captures, settings));
  }
}
