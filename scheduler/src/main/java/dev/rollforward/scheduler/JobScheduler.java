package dev.rollforward.scheduler;

import java.time.Duration;
import java.time.ZoneId;
import java.util.List;

/**
 * Runs the service's jobs. {@link QuartzScheduler} does so in real time. Tests use a clock that
 * they move.
 */
public interface JobScheduler {
  /**
   * Adds jobs that share some threads. They do not run yet. With separate groups, slow merges
   * cannot delay a heartbeat.
   */
  void addGroup(String name, int threads, List<? extends ServiceJob> jobs);

  /** Sets the time of a job's next run, in the place of the time that it had. */
  void runAfter(ServiceJob job, Duration delay);

  /** Also runs a job at each time of a cron expression. */
  void runAtCronTimes(ServiceJob job, String cron, ZoneId zone);

  /**
   * Starts no more runs, and waits for those that have started. Returns whether they ended in time.
   */
  boolean shutDown(Duration limit) throws InterruptedException;
}
