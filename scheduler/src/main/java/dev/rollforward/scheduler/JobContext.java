package dev.rollforward.scheduler;

import dev.rollforward.model.Day;
import dev.rollforward.pipeline.Caller;
import dev.rollforward.pipeline.Pipeline;
import java.time.Instant;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** What the jobs of one running service share. */
final class JobContext {
  final Pipeline pipeline;
  final ScheduleSettings settings;
  final JobScheduler scheduler;

  /** The day that the service works toward. {@link NightJob} moves it on. */
  volatile Day dueDay;

  /**
   * The day that the tables work toward. It follows {@link #dueDay} once the statistics are
   * collected.
   */
  volatile @Nullable Day releasedDay;

  volatile boolean isStopping;

  JobContext(Pipeline pipeline, ScheduleSettings settings, JobScheduler scheduler) {
    this.pipeline = pipeline.calledBy(new ServiceCaller());
    this.settings = settings;
    this.scheduler = scheduler;
    this.dueDay = pipeline.today().previous();
  }

  Instant now() {
    return pipeline.clock().instant();
  }

  private final class ServiceCaller implements Caller {
    @Override
    public void note(String message) {
      LoggerFactory.getLogger(Service.class).info("{}", message);
    }

    @Override
    public boolean isService() {
      return true;
    }

    @Override
    public void checkCancelled() {
      if (isStopping) {
        throw new CancellationException();
      }
    }
  }
}
