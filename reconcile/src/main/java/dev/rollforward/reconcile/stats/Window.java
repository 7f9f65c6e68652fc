package dev.rollforward.reconcile.stats;

import java.util.stream.Stream;

/**
 * What one route counted between two marks, and the commits that it may have counted elsewhere.
 *
 * @param lagBefore commits before the window that may be counted in it
 * @param backlog as {@code lagBefore}, with all that a process which had just started may have had
 *     left to do
 * @param firstSecond commits in the window that may be counted before it
 * @param lagAtEnd commits in the window that may be counted after it
 * @param lastSecond commits after the window that may be counted in it
 * @param mayPredateLog whether it starts before the day, at a start that no capture precedes
 * @param mayHideRestart whether the counters may have started again within it
 */
record Window(
    Route route,
    Span span,
    Tally counted,
    Span lagBefore,
    Span backlog,
    Span firstSecond,
    Span lagAtEnd,
    Span lastSecond,
    boolean mayPredateLog,
    boolean mayHideRestart) {

  Stream<Span> spans() {
    return Stream.of(span, lagBefore, backlog, firstSecond, lagAtEnd, lastSecond);
  }
}
