package dev.rollforward.reconcile.stats.compare;

import dev.rollforward.reconcile.stats.counters.OperationCounts;
import java.util.List;

/**
 * One window's counts, compared with the log.
 *
 * @param fewest the least that the process can have counted, if nothing is wrong
 * @param most the most that it can have counted, if nothing is wrong
 */
record WindowComparison(
    Window window,
    OperationCounts logged,
    OperationCounts fewest,
    OperationCounts most,
    ComparisonResult result) {
  private static final long HUGE = Long.MAX_VALUE / 4;
  private static final OperationCounts ANY = new OperationCounts(HUGE, HUGE, HUGE, 0, 0);

  static List<WindowComparison> of(List<Window> windows, LogCounts log) {
    List<WindowComparison> alone = windows.stream().map(window -> of(window, log)).toList();
    return alone.stream()
        .map(
            one ->
                one.isSideMappingAmong(alone)
                    ? new WindowComparison(
                        one.window, one.logged, one.fewest, one.most, ComparisonResult.SIDE_MAPPING)
                    : one)
        .toList();
  }

  private static WindowComparison of(Window window, LogCounts log) {
    OperationCounts counted = window.counted();
    OperationCounts logged = log.in(window.range());
    OperationCounts fewest =
        logged.minus(log.in(window.firstSecond())).minus(log.in(window.lagAtEnd()));
    OperationCounts atEnd = logged.plus(log.in(window.lastSecond()));
    OperationCounts most = atEnd.plus(log.in(window.backlog()));
    ComparisonResult result;
    if (fits(counted, logged, logged)) {
      result =
          counted.upserts() == 0 && counted.updates() == logged.updates()
              ? ComparisonResult.EQUAL
              : ComparisonResult.REGROUPED;
    } else if (fits(counted, fewest, atEnd.plus(log.in(window.lagBefore())))) {
      result = ComparisonResult.LAG;
    } else if (fits(counted, fewest, most)) {
      result = ComparisonResult.BACKLOG;
    } else if (window.mayPredateLog() && fits(counted, fewest, ANY)) {
      result = ComparisonResult.BEFORE_LOG;
    } else if (window.mayHideRestart() && fits(counted, OperationCounts.ZERO, most)) {
      result = ComparisonResult.UNSEEN_RESTART;
    } else {
      result = ComparisonResult.DIFFERENT;
    }
    return new WindowComparison(window, logged, fewest, most, result);
  }

  /**
   * Whether this mapping counted less than the log while another of the same process type did not
   * differ. A mapping with a filter does that, and it does not mean that changes were lost.
   */
  private boolean isSideMappingAmong(List<WindowComparison> all) {
    return result == ComparisonResult.DIFFERENT
        && fits(window.counted(), OperationCounts.ZERO, most)
        && all.stream()
            .anyMatch(
                other ->
                    other.result != ComparisonResult.DIFFERENT
                        && other.window.mapping().processType() == window.mapping().processType()
                        && !other.window.mapping().equals(window.mapping()));
  }

  /**
   * Whether the counted operations can appear in the log as counts within the bounds. An upsert is
   * logged as an insert or an update. An update of a key may be logged as a delete and an insert.
   * For example, 3 counted updates fit a log with 2 updates, 1 delete and 1 insert.
   */
  private static boolean fits(
      OperationCounts counted, OperationCounts fewest, OperationCounts most) {
    long fewestKeyChanges = Math.max(0, fewest.deletes() - counted.deletes());
    long mostKeyChanges = Math.min(counted.updates(), most.deletes() - counted.deletes());
    // Find how many of the updates and upserts can be in the log as inserts.
    long either = counted.updates() + counted.upserts();
    long fewestAsInserts =
        Math.max(
            fewestKeyChanges,
            Math.max(fewest.inserts() - counted.inserts(), either - most.updates()));
    long mostAsInserts =
        Math.min(
            mostKeyChanges + counted.upserts(),
            Math.min(most.inserts() - counted.inserts(), either - fewest.updates()));
    return fewestKeyChanges <= mostKeyChanges && fewestAsInserts <= mostAsInserts;
  }
}
