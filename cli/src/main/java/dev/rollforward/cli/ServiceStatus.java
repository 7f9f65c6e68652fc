package dev.rollforward.cli;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rollforward.cli.settings.Settings;
import dev.rollforward.ledger.Heartbeats;
import dev.rollforward.ledger.JobStatus;
import dev.rollforward.ledger.Ledger;
import dev.rollforward.ledger.Watermarks;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Where the service and its sources stand.
 *
 * @param isDown whether a service should be running, and none is
 */
record ServiceStatus(
    List<Heartbeats.Service> services,
    boolean isDown,
    List<SourceStatus> sources,
    int unsentReports) {
  /** Its failure is null unless the service has given it several tries. */
  record SourceStatus(String name, @Nullable Instant completeUntil, @Nullable String failure) {}

  static ServiceStatus of(Settings settings, Ledger ledger, Map<String, JobStatus> standings) {
    List<Heartbeats.Service> services = ledger.heartbeats().all();
    // Taking the schedule out of the settings is how a service is retired.
    boolean isExpected =
        !services.isEmpty()
            && (settings.schedule().isStated()
                || services.get(0).state() == Heartbeats.State.SILENT);
    return new ServiceStatus(
        services,
        isExpected
            && services.stream().noneMatch(service -> service.state() == Heartbeats.State.RUNNING),
        settings.sources().stream()
            .map(
                source ->
                    new SourceStatus(
                        source.name(),
                        ledger
                            .watermarks()
                            .slowest(source.name())
                            .map(Watermarks.Mark::until)
                            .orElse(null),
                        Optional.ofNullable(standings.get(source.name()))
                            .filter(JobStatus::hasFailed)
                            .map(JobStatus::message)
                            .orElse(null)))
            .toList(),
        ledger.outbox().unsent());
  }

  boolean needsAttention() {
    return isDown || sources.stream().anyMatch(source -> source.failure() != null);
  }

  List<String> lines() {
    List<String> lines = new ArrayList<>();
    services.forEach(
        service ->
            lines.add(
                "The service on %s (process %s) is %s. Its last heartbeat was at %s."
                    .formatted(
                        service.host(),
                        service.pid(),
                        nameOf(service),
                        service.heartbeat().truncatedTo(ChronoUnit.SECONDS))));
    if (isDown) {
      lines.add("No service is running. Start one with: rollforward serve");
    }
    sources.stream().map(SourceStatus::failure).filter(Objects::nonNull).forEach(lines::add);
    if (unsentReports > 0) {
      lines.add(
          "Reports that are not mailed yet: %s. Test the server with: rollforward check"
              .formatted(unsentReports));
    }
    return lines;
  }

  void addTo(ObjectNode json) {
    ArrayNode serviceList =
        json.put("service_down", isDown).put("unsent_reports", unsentReports).putArray("services");
    services.forEach(
        service ->
            serviceList
                .addObject()
                .put("host", service.host())
                .put("pid", service.pid())
                .put("heartbeat", service.heartbeat().toString())
                .put("state", nameOf(service)));
    ArrayNode sourceList = json.putArray("sources");
    sources.forEach(
        source ->
            sourceList
                .addObject()
                .put("source", source.name())
                .put("complete_until", Objects.toString(source.completeUntil(), null))
                .put("failure", source.failure()));
  }

  private static String nameOf(Heartbeats.Service service) {
    return service.state().name().toLowerCase(Locale.ROOT);
  }
}
