package dev.rollforward.pipeline.status;

import dev.rollforward.ingest.source.SourceSettings;
import dev.rollforward.ledger.Heartbeats;
import dev.rollforward.ledger.JobStatus;
import dev.rollforward.ledger.Ledger;
import dev.rollforward.ledger.Watermarks;
import dev.rollforward.pipeline.Pipeline;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where the services and the sources stand.
 *
 * @param isDown whether a service should be running, but none is
 */
public record ServiceStatus(
    List<Heartbeats.Service> services,
    boolean isDown,
    List<SourceStatus> sources,
    int unsentReports) {
  /** The failure is null unless the service has tried several times. */
  public record SourceStatus(
      String id, @Nullable Instant completeUntil, @Nullable String failure) {}

  /**
   * Reads the status.
   *
   * @param isScheduled whether the settings have a schedule. Removing it is how a service is
   *     retired.
   */
  public static ServiceStatus read(
      Pipeline pipeline, boolean isScheduled, Map<String, JobStatus> jobs) {
    Ledger ledger = pipeline.ledger();
    List<Heartbeats.Service> services = ledger.heartbeats().all();
    boolean isExpected =
        !services.isEmpty() && (isScheduled || services.get(0).state() == Heartbeats.State.SILENT);
    return new ServiceStatus(
        services,
        isExpected
            && services.stream().noneMatch(service -> service.state() == Heartbeats.State.RUNNING),
        pipeline.settings().sources().stream()
            .map(SourceSettings::sourceId)
            .map(
                id ->
                    new SourceStatus(
                        id,
                        ledger
                            .watermarks()
                            .slowest(id)
                            .map(Watermarks.Watermark::until)
                            .orElse(null),
                        Optional.ofNullable(jobs.get(id))
                            .filter(JobStatus::hasFailed)
                            .map(JobStatus::message)
                            .orElse(null)))
            .toList(),
        ledger.outbox().unsent());
  }

  public boolean needsAttention() {
    return isDown || sources.stream().anyMatch(source -> source.failure() != null);
  }
}
