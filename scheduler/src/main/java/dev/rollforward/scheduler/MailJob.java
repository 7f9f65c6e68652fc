package dev.rollforward.scheduler;

import dev.rollforward.report.ReportPublisher;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.quartz.DisallowConcurrentExecution;

/** Sends the reports in the outbox. It is a job of its own because a mail server can be slow. */
@DisallowConcurrentExecution
final class MailJob extends ServiceJob {
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(15);

  private final ReportPublisher publisher;
  private int attempts;

  MailJob(JobContext context, ReportPublisher publisher) {
    super(context, "mail");
    this.publisher = publisher;
  }

  @Override
  Duration work(boolean cronFired) {
    attempts = publisher.sendUnsent() == 0 ? 1 : attempts + 1;
    return Collections.min(List.of(Backoff.after(attempts), LONGEST_PAUSE));
  }
}
