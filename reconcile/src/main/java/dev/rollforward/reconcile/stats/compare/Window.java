package dev.rollforward.reconcile.stats.compare;

import dev.rollforward.reconcile.stats.counters.Mapping;
import dev.rollforward.reconcile.stats.counters.OperationCounts;
import java.util.stream.Stream;

/**
 * What one mapping counted between two points. GoldenGate counts a change a little after its
 * commit, and the log goes by the commit. So a change near an edge may be on either side.
 *
 * <p>Example: with a lag of one minute, a change that is committed at 23:59:40 may be counted at
 * 00:00:20. It is in one window's {@code lagAtEnd}, and in the next one's {@code lagBefore}.
 *
 * @param lagBefore commits before the window that may be counted in it
 * @param backlog like {@code lagBefore}, but it also covers the time when the process may have been
 *     down
 * @param firstSecond commits in the window that may be counted before it
 * @param lagAtEnd commits in the window that may be counted after it
 * @param lastSecond commits after the window that may be counted in it
 * @param mayPredateLog whether the window opens before the day, at the first known start of the
 *     process
 * @param mayHideRestart whether the process may have restarted in the window without a trace
 */
public record Window(
    Mapping mapping,
    TimeRange range,
    OperationCounts counted,
    TimeRange lagBefore,
    TimeRange backlog,
    TimeRange firstSecond,
    TimeRange lagAtEnd,
    TimeRange lastSecond,
    boolean mayPredateLog,
    boolean mayHideRestart) {

  Stream<TimeRange> ranges() {
    return Stream.of(range, lagBefore, backlog, firstSecond, lagAtEnd, lastSecond);
  }

  /** Stored fingerprints are made from this text, so it must not change. */
  String fingerprintText() {
    return "Window[route=%s, span=%s, counted=%s, lagBefore=%s, backlog=%s, firstSecond=%s, lagAtEnd=%s, lastSecond=%s, mayPredateLog=%s, mayHideRestart=%s]"
        .formatted(
            mapping.fingerprintText(),
            range.fingerprintText(),
            counted.fingerprintText(),
            lagBefore.fingerprintText(),
            backlog.fingerprintText(),
            firstSecond.fingerprintText(),
            lagAtEnd.fingerprintText(),
            lastSecond.fingerprintText(),
            mayPredateLog,
            mayHideRestart);
  }
}
