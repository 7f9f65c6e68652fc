package dev.rollforward.ingest.changelog;

import dev.rollforward.model.Day;
import dev.rollforward.model.SafeText;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Counts what happened to the records of one ingest. */
public final class IngestTally {
  private static final int NAMED_TABLES = 1000;
  private static final int SHOWN_REJECTS = 5;

  private final SortedMap<String, SortedMap<Day, Long>> stored = new TreeMap<>();
  private final SortedMap<String, Long> skipped = new TreeMap<>();
  private final SortedMap<String, Long> withoutChange = new TreeMap<>();
  private final List<String> firstRejects = new ArrayList<>();
  private long rejected;

  /** The stored records, by table and day. */
  public SortedMap<String, SortedMap<Day, Long>> stored() {
    return Collections.unmodifiableSortedMap(stored);
  }

  /** The records of tables that have no settings, by the source's table name. */
  public SortedMap<String, Long> skipped() {
    return Collections.unmodifiableSortedMap(skipped);
  }

  /** The records that hold no change, such as tombstones, by their kind. */
  public SortedMap<String, Long> withoutChange() {
    return Collections.unmodifiableSortedMap(withoutChange);
  }

  void countWithoutChange(String kind) {
    withoutChange.merge(kind, 1L, Long::sum);
  }

  public long rejected() {
    return rejected;
  }

  /** The place and the reason of the first few rejects. */
  public List<String> firstRejects() {
    return List.copyOf(firstRejects);
  }

  void countStored(String table, Day day) {
    stored.computeIfAbsent(table, unused -> new TreeMap<>()).merge(day, 1L, Long::sum);
  }

  void countSkipped(String sourceName) {
    String name = SafeText.excerpt(sourceName);
    skipped.merge(
        skipped.size() < NAMED_TABLES || skipped.containsKey(name) ? name : "(others)",
        1L,
        Long::sum);
  }

  void countRejected(Reject reject) {
    if (rejected++ < SHOWN_REJECTS) {
      firstRejects.add(reject.origin() + ": " + reject.reason());
    }
  }
}
