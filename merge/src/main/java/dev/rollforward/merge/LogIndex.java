package dev.rollforward.merge;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.rollforward.model.Day;
import dev.rollforward.model.Fingerprint;
import dev.rollforward.warehouse.Row;
import dev.rollforward.warehouse.Session;
import dev.rollforward.warehouse.Warehouse;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * Which business days a log has changes for, and in which partitions. A change usually lies in its
 * own day's partition, but not after a zone setting was corrected.
 */
public final class LogIndex {
  private final NavigableMap<Day, CommitRange> ranges = new TreeMap<>();
  private final NavigableMap<Day, Set<Day>> partitions = new TreeMap<>();

  /** Takes the {@link #readStatistics} of each partition. */
  public LogIndex(Map<Day, Map<Day, CommitRange>> surveys) {
    surveys.forEach(
        (partition, survey) ->
            survey.forEach(
                (day, range) -> {
                  ranges.merge(day, range, CommitRange::plus);
                  partitions.computeIfAbsent(day, unused -> new TreeSet<>()).add(partition);
                }));
  }

  /** Reads one partition, and sums up its records by business day. */
  public static Map<Day, CommitRange> readStatistics(
      Warehouse warehouse, MergeRules rules, Day partition) {
    Map<Day, CommitRange> byDay = new TreeMap<>();
    try (Session session = warehouse.openSession()) {
      session.query(
          rules.logStatements(warehouse.dialect()).minutes(partition),
          row -> {
            CommitRange minute = CommitRange.from(row);
            byDay.merge(rules.calendar().dayOf(minute.firstTime()), minute, CommitRange::plus);
          });
    }
    return byDay;
  }

  /** Changes when the day gains a record, or a stray. A log only grows, so a count tells that. */
  public String fingerprint(Day load, Day day) {
    CommitRange range = ranges.get(day);
    return range == null
        ? "empty"
        : Fingerprint.of(
            List.of(range.records(), range.firstTime(), range.lastTime(), strayDays(load, day)));
  }

  /**
   * Days that no merge of this day reads, but that hold an id from among its own. A change with a
   * wild commit time lands in one, and would else be missed in silence.
   */
  List<Day> strayDays(Day load, Day day) {
    CommitRange own = requireNonNull(ranges.get(day));
    return Stream.concat(
            ranges.headMap(load, true).entrySet().stream()
                .filter(past -> own.surrounds(past.getValue().highestRank())),
            ranges.tailMap(day.next(), false).entrySet().stream()
                .filter(future -> own.surrounds(future.getValue().lowestRank())))
        .map(Map.Entry::getKey)
        .toList();
  }

  /**
   * Rows of an adopted log that lack an id, a time, an operation or a key, and the first id among
   * them.
   */
  public record Unreadable(long records, String firstId) {}

  /** Finds the rows of an adopted log's partition that every merge leaves out. */
  public static Unreadable unreadable(Warehouse warehouse, MergeRules rules, Day partition) {
    try (Session session = warehouse.openSession()) {
      Row found = session.row(rules.logStatements(warehouse.dialect()).unreadable(partition));
      return new Unreadable(found.count("records"), found.text("first_id"));
    }
  }

  public long records(Day day) {
    CommitRange range = ranges.get(day);
    return range == null ? 0 : range.records();
  }

  public NavigableSet<Day> days() {
    return Collections.unmodifiableNavigableSet(ranges.navigableKeySet());
  }

  /** The partitions that hold a change of any later day. */
  public Set<Day> partitionsAfter(Day day) {
    return partitions.tailMap(day, false).values().stream().flatMap(Set::stream).collect(toSet());
  }

  List<Day> partitionsOf(Day first, Day last) {
    return partitions.subMap(first, true, last, true).values().stream()
        .flatMap(Set::stream)
        .distinct()
        .sorted()
        .toList();
  }

  /**
   * The first day whose changes must be folded to build {@code day}. Every change between the load
   * and that day comes before every change from there on, so the snapshot before it is a true
   * starting point.
   */
  Day firstDayToFold(Day load, Day day) {
    CommitRange folded = requireNonNull(ranges.get(day));
    Day first = day;
    CommitRange passed = folded;
    for (Map.Entry<Day, CommitRange> earlier :
        ranges.subMap(load, false, day, false).descendingMap().entrySet()) {
      passed = passed.plus(earlier.getValue());
      if (CommitRange.RANK_ORDER.compare(earlier.getValue().highestRank(), folded.lowestRank())
          >= 0) {
        first = earlier.getKey();
        folded = passed;
      }
    }
    return first;
  }
}
