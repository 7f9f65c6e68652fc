package dev.rollforward.ledger;

import dev.rollforward.model.RollforwardException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.jooq.DSLContext;

/** The right to write one table's loads and snapshots. A heartbeat keeps it until it is closed. */
public final class Lease implements AutoCloseable {
  private static final ScheduledExecutorService HEARTBEATS =
      Executors.newSingleThreadScheduledExecutor(
          task -> {
            Thread thread = new Thread(task, "lease-heartbeat");
            thread.setDaemon(true);
            return thread;
          });

  private final Leases leases;
  private final String table;
  private final String command;
  private final String runId;
  private final ScheduledFuture<?> heartbeat;

  Lease(Leases leases, String table, String command, String runId) {
    this.leases = leases;
    this.table = table;
    this.command = command;
    this.runId = runId;
    long period = Leases.EXPIRY.toMillis() / 8;
    this.heartbeat =
        HEARTBEATS.scheduleWithFixedDelay(this::beat, period, period, TimeUnit.MILLISECONDS);
  }

  public String runId() {
    return runId;
  }

  String table() {
    return table;
  }

  String command() {
    return command;
  }

  /** Fails if another run has taken the table over. Call it just before publishing. */
  public void confirm() {
    requireHeld(leases.renew(this));
  }

  void confirm(DSLContext transaction) {
    requireHeld(leases.renew(transaction, this));
  }

  private void requireHeld(boolean isHeld) {
    if (!isHeld) {
      throw new RollforwardException(
          "Cannot publish %s: this run was silent for too long, and another took the table over.\nThe unfinished day was not written. See where things stand with: rollforward status"
              .formatted(table));
    }
  }

  private void beat() {
    try {
      leases.renew(this);
    } catch (RuntimeException ignored) {
      // The next beat tries again, and confirm() stops the run if the lease was lost meanwhile.
    }
  }

  @Override
  public void close() {
    heartbeat.cancel(false);
    try {
      leases.release(this);
    } catch (RuntimeException ignored) {
      // It expires by itself, and the fault that matters is the one that ended the run.
    }
  }
}
