package dev.rollforward.cli;

import dev.rollforward.cli.settings.Settings;
import dev.rollforward.ingest.SourceTable;
import dev.rollforward.ingest.values.Notation;
import dev.rollforward.ledger.BusyException;
import dev.rollforward.ledger.Lease;
import dev.rollforward.ledger.Ledger;
import dev.rollforward.model.Day;
import dev.rollforward.model.RollforwardException;
import dev.rollforward.pipeline.Pipeline;
import dev.rollforward.pipeline.TableSettings;
import dev.rollforward.pipeline.TableState;
import dev.rollforward.reconcile.stats.SourceCounts;
import dev.rollforward.report.ReportPublisher;
import dev.rollforward.warehouse.Warehouse;
import dev.rollforward.warehouse.embedded.EmbeddedWarehouse;
import dev.rollforward.warehouse.embedded.ParquetFiles;
import dev.rollforward.warehouse.maxcompute.MaxComputeProject;
import dev.rollforward.warehouse.maxcompute.MaxComputeWarehouse;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The settings, with the warehouse and the ledger that they name, open for one command. */
final class Workspace implements AutoCloseable {
  private static final Duration LEASE_PATIENCE = Duration.ofMinutes(30);
  private static final Duration LEASE_PAUSE = Duration.ofMillis(200);

  private final Settings settings;
  private final Host host;
  private final EmbeddedWarehouse embedded;
  private final Ledger ledger;
  private @Nullable Warehouse remote;
  private Consumer<String> notes;

  Workspace(Settings settings, Host host) {
    this.settings = settings;
    this.host = host;
    this.notes = host.console()::note;
    // Beside MaxCompute, the embedded engine still reads and writes users' Parquet files.
    String folder = settings.warehouse().maxCompute() == null ? "warehouse" : "parquet-work";
    this.embedded =
        EmbeddedWarehouse.open(settings.home().resolve(folder), settings.warehouse().engine());
    try {
      this.ledger = Ledger.open(settings.ledger(), host.clock());
    } catch (RuntimeException e) {
      embedded.close();
      throw e;
    }
  }

  Settings settings() {
    return settings;
  }

  /** Credentials are looked for only here, so that commands on the ledger alone need none. */
  Warehouse warehouse() {
    MaxComputeProject project = settings.warehouse().maxCompute();
    if (project == null) {
      return embedded;
    }
    if (remote == null) {
      remote = new MaxComputeWarehouse(project, settings.credentials(), ledger.instances(), notes);
    }
    return remote;
  }

  ParquetFiles parquetFiles() {
    return embedded.parquetFiles();
  }

  Ledger ledger() {
    return ledger;
  }

  SourceCounts sourceCounts() {
    return new SourceCounts(settings.stats(), ledger.captures(), host.clock(), notes);
  }

  ReportPublisher reportDesk() {
    return new ReportPublisher(settings.report(), settings.home(), ledger.outbox(), notes);
  }

  Day today() {
    return Day.of(host.clock().instant(), settings.timezone());
  }

  /** Before the warehouse is first used. */
  void sendNotesTo(Consumer<String> target) {
    notes = target;
  }

  Pipeline pipeline() {
    return new Pipeline(settings, warehouse(), ledger, host.clock(), host.sleeper());
  }

  /**
   * Waits for a service, which holds a lease only while it works, and fails for any other holder.
   */
  Lease lease(String name, String command) {
    for (long tries = 1; ; tries++) {
      try {
        return ledger.leases().take(name, command);
      } catch (BusyException busy) {
        if (!busy.isHeldByService() || tries > LEASE_PATIENCE.dividedBy(LEASE_PAUSE)) {
          throw busy;
        }
        if (tries == 5) {
          notes.accept("Waiting for the service to finish with " + name + ".");
        }
      }
      try {
        host.sleeper().sleep(LEASE_PAUSE);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new RollforwardException(
            "Stopped while waiting for " + name + ". Nothing was written.", e);
      }
    }
  }

  TableSettings verified(TableSettings table) {
    return pipeline().verified(table);
  }

  /** Every table, since one stream can hold any of them. */
  List<SourceTable> verifiedSources(Notation options) {
    return settings.tables().stream().map(table -> verified(table).source().with(options)).toList();
  }

  TableState state(TableSettings table) {
    return pipeline().state(table);
  }

  @Override
  public void close() {
    try (embedded;
        ledger) {
      if (remote != null) {
        remote.close();
      }
    }
  }
}
