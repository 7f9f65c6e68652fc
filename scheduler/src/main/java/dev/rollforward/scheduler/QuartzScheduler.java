package dev.rollforward.scheduler;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import dev.rollforward.model.RollforwardException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Date;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TimeZone;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.quartz.CronScheduleBuilder;
import org.quartz.JobBuilder;
import org.quartz.JobKey;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.SimpleScheduleBuilder;
import org.quartz.Trigger;
import org.quartz.TriggerBuilder;
import org.quartz.impl.StdSchedulerFactory;

/**
 * Runs the jobs on Quartz, with one Quartz scheduler for each group. The job store is in memory,
 * because the ledger says what is due.
 */
public final class QuartzScheduler implements JobScheduler {
  private final List<Scheduler> schedulers = new ArrayList<>();
  private final Map<ServiceJob, Scheduler> schedulerOf = new ConcurrentHashMap<>();

  private interface QuartzCall {
    void run() throws SchedulerException;
  }

  @Override
  public void addGroup(String name, int threads, List<? extends ServiceJob> jobs) {
    Properties properties = new Properties();
    properties.setProperty("org.quartz.scheduler.instanceName", name + "-" + UUID.randomUUID());
    properties.setProperty("org.quartz.scheduler.makeSchedulerThreadDaemon", "true");
    properties.setProperty("org.quartz.threadPool.makeThreadsDaemons", "true");
    properties.setProperty("org.quartz.threadPool.threadCount", Integer.toString(threads));
    Map<JobKey, ServiceJob> byKey =
        jobs.stream().collect(toMap(QuartzScheduler::keyOf, job -> job));
    call(
        () -> {
          Scheduler scheduler = new StdSchedulerFactory(properties).getScheduler();
          schedulers.add(scheduler);
          // A job keeps its connections and its count of failures, so every run uses the same
          // object.
          scheduler.setJobFactory(
              (firing, unused) -> requireNonNull(byKey.get(firing.getJobDetail().getKey())));
          for (ServiceJob job : jobs) {
            scheduler.addJob(
                JobBuilder.newJob(job.getClass()).withIdentity(keyOf(job)).storeDurably().build(),
                false);
            schedulerOf.put(job, scheduler);
          }
          scheduler.start();
        });
  }

  @Override
  @SuppressWarnings("JavaUtilDate") // Quartz takes no other type.
  public void runAfter(ServiceJob job, Duration delay) {
    // A job that waits for a thread is late, but has not misfired: it keeps its place in the queue.
    schedule(
        job,
        TriggerBuilder.newTrigger()
            .withIdentity(job.name(), "next run")
            .startAt(Date.from(Instant.now().plus(delay)))
            .withSchedule(
                SimpleScheduleBuilder.simpleSchedule()
                    .withMisfireHandlingInstructionIgnoreMisfires()));
  }

  @Override
  public void runAtCronTimes(ServiceJob job, String cron, ZoneId zone) {
    schedule(
        job,
        TriggerBuilder.newTrigger()
            .withIdentity(job.name(), "cron")
            .withSchedule(
                CronScheduleBuilder.cronSchedule(cron).inTimeZone(TimeZone.getTimeZone(zone))));
  }

  @Override
  public boolean shutDown(Duration limit) throws InterruptedException {
    schedulers.forEach(scheduler -> call(scheduler::standby));
    // Quartz can wait for its jobs only without a limit, so another thread does the waiting.
    Thread waiting =
        new Thread(
            () -> schedulers.forEach(scheduler -> call(() -> scheduler.shutdown(true))),
            "shutdown");
    waiting.setDaemon(true);
    waiting.start();
    waiting.join(limit.toMillis());
    return !waiting.isAlive();
  }

  private void schedule(ServiceJob job, TriggerBuilder<?> builder) {
    Trigger trigger = builder.forJob(keyOf(job)).build();
    Scheduler scheduler = requireNonNull(schedulerOf.get(job));
    call(
        () -> {
          if (scheduler.rescheduleJob(trigger.getKey(), trigger) == null) {
            scheduler.scheduleJob(trigger);
          }
        });
  }

  private static JobKey keyOf(ServiceJob job) {
    return JobKey.jobKey(job.name());
  }

  private static void call(QuartzCall call) {
    try {
      call.run();
    } catch (SchedulerException e) {
      throw new RollforwardException(
          "Cannot schedule the service's work: %s\nCheck that schedule.cron has times in the future."
              .formatted(e.getMessage()),
          e);
    }
  }
}
