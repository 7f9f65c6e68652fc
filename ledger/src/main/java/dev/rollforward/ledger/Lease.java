package dev.rollforward.ledger;

import dev.rollforward.model.RollforwardException;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.concurrent.BasicThreadFactory;
import org.jooq.DSLContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The right to write one table, or to read one source. A heartbeat renews it until it is closed.
 */
public final class Lease implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Lease.class);
  private static final ScheduledExecutorService HEARTBEATS =
      Executors.newSingleThreadScheduledExecutor(
          BasicThreadFactory.builder().namingPattern("lease-heartbeat").daemon(true).build());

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

  /** Also keeps other runs from taking the table over until the transaction ends. */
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
    } catch (RuntimeException e) {
      // If the lease is lost before a heartbeat succeeds, confirm() stops the run.
      LOG.warn("Cannot renew the lease on {}. The next heartbeat tries again.", table, e);
    }
  }

  @Override
  public void close() {
    heartbeat.cancel(false);
    try {
      leases.release(this);
    } catch (RuntimeException e) {
      // Throwing here would fail a run whose work is done.
      LOG.warn("Cannot release the lease on {}. It expires by itself.", table, e);
    }
  }
}
