package dev.rollforward.scheduler;

import dev.rollforward.model.RollforwardException;
import java.util.Properties;
import java.util.TimeZone;
import java.util.UUID;
import org.quartz.CronScheduleBuilder;
import org.quartz.Job;
import org.quartz.JobBuilder;
import org.quartz.JobDetail;
import org.quartz.Scheduler;
import org.quartz.SchedulerException;
import org.quartz.SimpleScheduleBuilder;
import org.quartz.TriggerBuilder;
import org.quartz.impl.StdSchedulerFactory;

/**
 * Quartz, which only wakes the service: at each cron time, and every second. Its store is in
 * memory, since the ledger says what is due.
 */
public final class Triggers implements AutoCloseable {
  private final Scheduler quartz;

  public Triggers(Service service, Settings settings) {
    Properties properties = new Properties();
    properties.setProperty("org.quartz.scheduler.instanceName", "rollforward-" + UUID.randomUUID());
    properties.setProperty("org.quartz.threadPool.threadCount", "2");
    JobDetail fire = JobBuilder.newJob(Job.class).build();
    JobDetail pulse = JobBuilder.newJob(Job.class).build();
    try {
      this.quartz = new StdSchedulerFactory(properties).getScheduler();
      quartz.setJobFactory(
          (firing, unused) ->
              firing.getJobDetail().equals(fire)
                  ? context -> service.fire()
                  : context -> service.pulse());
      quartz.scheduleJob(
          pulse,
          TriggerBuilder.newTrigger()
              .withSchedule(
                  SimpleScheduleBuilder.repeatSecondlyForever()
                      .withMisfireHandlingInstructionNextWithRemainingCount())
              .build());
      quartz.scheduleJob(
          fire,
          TriggerBuilder.newTrigger()
              .withSchedule(
                  CronScheduleBuilder.cronSchedule(settings.schedule().cron())
                      .inTimeZone(TimeZone.getTimeZone(settings.timezone())))
              .build());
      quartz.start();
    } catch (SchedulerException e) {
      throw new RollforwardException(
          "Cannot start the schedule: %s\nCheck that schedule.cron has times in the future."
              .formatted(e.getMessage()),
          e);
    }
  }

  @Override
  public void close() {
    try {
      quartz.shutdown(true);
    } catch (SchedulerException e) {
      throw new RollforwardException("Cannot stop the schedule: " + e.getMessage(), e);
    }
  }
}
