package dev.rollforward.reconcile.stats;

import java.util.List;

/**
 * One window beside the log.
 *
 * @param fewest the least that the process can have counted, if nothing is wrong
 * @param most the most that it can have counted
 */
record Comparison(Window window, Tally logged, Tally fewest, Tally most, Outcome outcome) {
  private static final long HUGE = Long.MAX_VALUE / 4;
  private static final Tally ANY = new Tally(HUGE, HUGE, HUGE, 0, 0);

  static List<Comparison> of(List<Window> windows, LogCounts log) {
    List<Comparison> alone = windows.stream().map(window -> of(window, log)).toList();
    return alone.stream()
        .map(
            one ->
                one.isSideRouteAmong(alone)
                    ? new Comparison(
                        one.window, one.logged, one.fewest, one.most, Outcome.SIDE_ROUTE)
                    : one)
        .toList();
  }

  private static Comparison of(Window window, LogCounts log) {
    Tally counted = window.counted();
    Tally logged = log.in(window.span());
    Tally fewest = logged.minus(log.in(window.firstSecond())).minus(log.in(window.lagAtEnd()));
    Tally atEnd = logged.plus(log.in(window.lastSecond()));
    Tally most = atEnd.plus(log.in(window.backlog()));
    Outcome outcome;
    if (fits(counted, logged, logged)) {
      outcome =
          counted.upserts() == 0 && counted.updates() == logged.updates()
              ? Outcome.EQUAL
              : Outcome.REGROUPED;
    } else if (fits(counted, fewest, atEnd.plus(log.in(window.lagBefore())))) {
      outcome = Outcome.LAG;
    } else if (fits(counted, fewest, most)) {
      outcome = Outcome.BACKLOG;
    } else if (window.mayPredateLog() && fits(counted, fewest, ANY)) {
      outcome = Outcome.BEFORE_LOG;
    } else if (window.mayHideRestart() && fits(counted, Tally.ZERO, most)) {
      outcome = Outcome.UNSEEN_RESTART;
    } else {
      outcome = Outcome.DIFFERENT;
    }
    return new Comparison(window, logged, fewest, most, outcome);
  }

  /** A mapping with a filter, say, beside the one that feeds the log. It shows no loss. */
  private boolean isSideRouteAmong(List<Comparison> all) {
    return outcome == Outcome.DIFFERENT
        && fits(window.counted(), Tally.ZERO, most)
        && all.stream()
            .anyMatch(
                other ->
                    other.outcome != Outcome.DIFFERENT
                        && other.window.route().role() == window.route().role()
                        && !other.window.route().equals(window.route()));
  }

  /**
   * Whether the counted operations can be logged as a number of changes within the bounds. An
   * upsert is logged as an insert or an update, and an update of a key perhaps as a delete and an
   * insert.
   */
  private static boolean fits(Tally counted, Tally fewest, Tally most) {
    long fewestMoves = Math.max(0, fewest.deletes() - counted.deletes());
    long mostMoves = Math.min(counted.updates(), most.deletes() - counted.deletes());
    // Those of the updates and upserts that are logged as inserts.
    long either = counted.updates() + counted.upserts();
    long fewestAsInserts =
        Math.max(
            fewestMoves, Math.max(fewest.inserts() - counted.inserts(), either - most.updates()));
    long mostAsInserts =
        Math.min(
            mostMoves + counted.upserts(),
            Math.min(most.inserts() - counted.inserts(), either - fewest.updates()));
    return fewestMoves <= mostMoves && fewestAsInserts <= mostAsInserts;
  }
}
