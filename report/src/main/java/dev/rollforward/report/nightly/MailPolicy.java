package dev.rollforward.report.nightly;

import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/** Decides whether the service sends a report now. */
final class MailPolicy {
  /** A failure that comes and goes must not flood the inbox. */
  static final Duration BETWEEN_ALERTS = Duration.ofMinutes(15);

  enum Reason {
    NIGHTLY,
    ALERTS_CHANGED,
    REBUILD
  }

  /** One thing that can be true at the moment of the decision. */
  enum Fact {
    /** The due day has had its nightly report. */
    NIGHT_REPORTED,
    /** Every table has finished the due day or raised an alert. */
    NIGHT_OVER,
    MERGES_RUNNING,
    PAST_DEADLINE,
    /** A report was sent less than {@link #BETWEEN_ALERTS} ago. */
    RECENTLY_SENT,
    /** The service has started, or a cron time has come, since the last report. */
    CRON_FIRED,
    HAS_ALERTS,
    /** The alerts differ from those in the last report. */
    ALERTS_CHANGED,
    /** A day was built or rechecked after the last report. */
    UNREPORTED_DAY,
    /** Such a day fails a check. */
    UNREPORTED_FAILURE
  }

  private MailPolicy() {}

  static Optional<Reason> reasonToSend(Set<Fact> facts) {
    if (facts.contains(Fact.MERGES_RUNNING) && !facts.contains(Fact.PAST_DEADLINE)) {
      return Optional.empty();
    }
    boolean nightIsReported = facts.contains(Fact.NIGHT_REPORTED);
    if (!nightIsReported && facts.contains(Fact.NIGHT_OVER)) {
      return Optional.of(Reason.NIGHTLY);
    }
    if (facts.contains(Fact.RECENTLY_SENT) && !facts.contains(Fact.CRON_FIRED)) {
      return Optional.empty();
    }
    // The end of the last alert gets no mail of its own while the nightly report is still to come.
    if (facts.contains(Fact.ALERTS_CHANGED)
        && (nightIsReported || facts.contains(Fact.HAS_ALERTS))) {
      return Optional.of(Reason.ALERTS_CHANGED);
    }
    // A rebuild that passes waits for the next cron time.
    boolean hasRebuildToReport =
        facts.contains(Fact.UNREPORTED_FAILURE)
            || (facts.contains(Fact.UNREPORTED_DAY) && facts.contains(Fact.CRON_FIRED));
    return nightIsReported && !facts.contains(Fact.MERGES_RUNNING) && hasRebuildToReport
        ? Optional.of(Reason.REBUILD)
        : Optional.empty();
  }
}
