package dev.rollforward.scheduler;

import dev.rollforward.report.ReportPublisher;
import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** Empties the outbox, on a thread of its own, since a mail server can be slow. */
final class MailChore extends Chore {
  private static final Duration SHORTEST_PAUSE = Duration.ofSeconds(15);
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(15);

  private final ReportPublisher desk;
  private Duration pause = SHORTEST_PAUSE;

  MailChore(Shift shift, ReportPublisher desk) {
    super(shift);
    this.desk = desk;
  }

  @Override
  Duration work(boolean fired) {
    Duration next = desk.sendUnsent() == 0 ? SHORTEST_PAUSE : pause;
    pause = Collections.min(List.of(next.multipliedBy(2), LONGEST_PAUSE));
    return next;
  }
}
