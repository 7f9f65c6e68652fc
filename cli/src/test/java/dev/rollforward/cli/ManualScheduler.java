package dev.rollforward.cli;

import dev.rollforward.scheduler.JobScheduler;
import dev.rollforward.scheduler.ServiceJob;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs the service's jobs one after another, when the test has moved the clock to their time. */
final class ManualScheduler implements JobScheduler {
  private final Clock clock;
  private final Map<ServiceJob, Instant> nextRuns = new LinkedHashMap<>();
  private final List<ServiceJob> cronJobs = new ArrayList<>();

  ManualScheduler(Clock clock) {
    this.clock = clock;
  }

  /** Also runs the jobs that those wake. */
  void runDueJobs() {
    for (Optional<ServiceJob> job = firstDue(); job.isPresent(); job = firstDue()) {
      nextRuns.remove(job.get());
      job.get().run(false);
    }
  }

  void fireCron() {
    cronJobs.forEach(job -> job.run(true));
  }

  private Optional<ServiceJob> firstDue() {
    return nextRuns.entrySet().stream()
        .filter(run -> !run.getValue().isAfter(clock.instant()))
        .min(Map.Entry.comparingByValue())
        .map(Map.Entry::getKey);
  }

  @Override
  public void addGroup(String name, int threads, List<? extends ServiceJob> jobs) {}

  @Override
  public void runAfter(ServiceJob job, Duration delay) {
    nextRuns.put(job, clock.instant().plus(delay));
  }

  @Override
  public void runAtCronTimes(ServiceJob job, String cron, ZoneId zone) {
    cronJobs.add(job);
  }

  @Override
  public boolean shutDown(Duration limit) {
    nextRuns.clear();
    return true;
  }
}
