package dev.rollforward.pipeline.reconcile;

import dev.rollforward.ledger.Lease;
import dev.rollforward.ledger.ServiceState;
import dev.rollforward.model.Day;
import dev.rollforward.pipeline.Pipeline;

/**
 * Takes in GoldenGate's statistics for the service. The command runs once a night, among all
 * services.
 */
public final class CollectStatistics {
  /** The lease's name is stored, and services of different releases must agree on it. */
  private static final String LEASE = "the statistics";

  private CollectStatistics() {}

  public static void run(Pipeline pipeline, Day due) {
    ServiceState services = pipeline.ledger().serviceState();
    Lease lease = pipeline.lease(LEASE, "collect");
    try (lease) {
      boolean commandIsDue =
          services
              .read(ServiceState.Note.CAPTURED_DAY)
              .map(day -> Day.parse(day).isBefore(due))
              .orElse(true);
      pipeline.sourceCounts().collect(commandIsDue);
      services.write(ServiceState.Note.CAPTURED_DAY, due.toString());
    }
  }
}
