package dev.rollforward.pipeline.reconcile;

import dev.rollforward.ledger.Lease;
import dev.rollforward.ledger.ServiceState;
import dev.rollforward.model.Day;
import dev.rollforward.pipeline.Pipeline;
import java.nio.file.Path;
import java.util.List;

/** Stores GoldenGate's statistics in the ledger, and deletes those that have expired. */
public final class CollectStatistics {
  /** The lease makes only one of several services run the command. */
  private static final String LEASE = "the statistics";

  private CollectStatistics() {}

  /**
   * Reads some files and the folder. It needs no lease, because storing a capture twice does no
   * harm.
   */
  public static void fromFiles(Pipeline pipeline, List<Path> files) {
    pipeline.sourceCounts().addFiles(files);
    pipeline.sourceCounts().collect(false);
  }

  /** Runs the command, unless a service has already run it for this day, and reads the folder. */
  public static void forNight(Pipeline pipeline, Day due) {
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
