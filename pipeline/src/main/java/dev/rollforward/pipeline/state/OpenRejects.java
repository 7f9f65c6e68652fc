package dev.rollforward.pipeline.state;

import static java.util.Objects.requireNonNull;

import dev.rollforward.ingest.changelog.Reject;
import dev.rollforward.ledger.Ledger;
import dev.rollforward.ledger.Rejects;
import dev.rollforward.merge.MergeRules;
import dev.rollforward.merge.check.RejectsCheck;
import dev.rollforward.model.BusinessCalendar;
import dev.rollforward.model.Check;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.model.Day;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * One table's open rejects, by day. A reject whose commit time could not be read may belong to any
 * day up to the day on which it was rejected.
 */
public final class OpenRejects {
  private final NavigableMap<Day, Long> byCommitDay = new TreeMap<>();
  private final NavigableMap<Day, Long> byLatestPossibleDay = new TreeMap<>();
  private final Map<Day, String> unrecordedReasons = new HashMap<>();
  private final long total;

  /**
   * Sorts rejects into days.
   *
   * @param unrecorded those just found in the log, which the next run that holds the lease records
   */
  public OpenRejects(
      BusinessCalendar calendar, List<Rejects.Open> recorded, List<Reject> unrecorded) {
    this.total = (long) recorded.size() + unrecorded.size();
    for (Rejects.Open reject : recorded) {
      if (reject.committed() == null) {
        byLatestPossibleDay.merge(
            Day.of(reject.rejectedAt(), calendar.businessZone()), 1L, Long::sum);
      } else {
        byCommitDay.merge(calendar.dayOf(reject.committed()), 1L, Long::sum);
      }
    }
    for (Reject reject : unrecorded) {
      Day day = calendar.dayOf(requireNonNull(reject.committed()));
      byCommitDay.merge(day, 1L, Long::sum);
      unrecordedReasons.put(day, reject.reason());
    }
  }

  public static OpenRejects read(Ledger ledger, MergeRules rules) {
    return new OpenRejects(
        rules.calendar(), ledger.rejects().openFor(rules.table().name()), List.of());
  }

  /** The first day of a reject whose commit time is known. */
  Optional<Day> firstDay() {
    return byCommitDay.keySet().stream().findFirst();
  }

  public long total() {
    return total;
  }

  /** How many belong, or may belong, to the day. */
  public long count(Day day) {
    return byCommitDay.getOrDefault(day, 0L) + possible(day);
  }

  Check check(Day day) {
    String unrecorded = unrecordedReasons.get(day);
    return unrecorded == null
        ? RejectsCheck.of(byCommitDay.getOrDefault(day, 0L), possible(day))
        : new Check(
            RejectsCheck.NAME,
            CheckStatus.FAIL,
            "the next merge will record a reject for " + unrecorded,
            List.of());
  }

  private long possible(Day day) {
    return byLatestPossibleDay.tailMap(day, true).values().stream()
        .mapToLong(Long::longValue)
        .sum();
  }
}
