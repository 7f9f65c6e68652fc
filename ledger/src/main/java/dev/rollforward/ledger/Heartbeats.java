package dev.rollforward.ledger;

import static dev.rollforward.ledger.generated.Tables.SERVICES;

import dev.rollforward.ledger.generated.tables.records.ServicesRecord;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jooq.DSLContext;

/** When each service last showed that it is running. */
public final class Heartbeats {
  private static final Duration FORGET_AFTER = Duration.ofDays(7);

  private final DSLContext sql;
  private final Clock clock;
  private final LeaseOwner self;

  public enum State {
    RUNNING,
    /** The service was asked to stop, and did. */
    STOPPED,
    /** The service is dead, stuck or cut off from the ledger. */
    SILENT
  }

  public record Service(String host, long pid, Instant heartbeat, State state) {}

  Heartbeats(DSLContext sql, Clock clock, LeaseOwner self) {
    this.sql = sql;
    this.clock = clock;
    this.self = self;
  }

  /** Also forgets the services that have ended on this host, or over a week ago on any host. */
  public void start() {
    beat();
    long weekAgo = clock.millis() - FORGET_AFTER.toMillis();
    for (ServicesRecord row :
        sql.fetch(SERVICES, SERVICES.HOST.eq(self.host()).or(SERVICES.HEARTBEAT_AT.lt(weekAgo)))) {
      if (stateOf(row) != State.RUNNING) {
        sql.executeDelete(row);
      }
    }
  }

  public void beat() {
    save(false);
  }

  public void stop() {
    save(true);
  }

  /** The service with the newest heartbeat comes first. */
  public List<Service> all() {
    return sql.selectFrom(SERVICES)
        .orderBy(SERVICES.HEARTBEAT_AT.desc())
        .fetch(
            row ->
                new Service(
                    row.getHost(),
                    row.getPid(),
                    Instant.ofEpochMilli(row.getHeartbeatAt()),
                    stateOf(row)));
  }

  private State stateOf(ServicesRecord row) {
    if (row.getStopped()) {
      return State.STOPPED;
    }
    LeaseOwner process =
        new LeaseOwner(row.getHost(), row.getPidNamespace(), row.getPid(), row.getStartedAt());
    return process.isAlive(self, clock.millis() - row.getHeartbeatAt())
        ? State.RUNNING
        : State.SILENT;
  }

  private void save(boolean stopped) {
    Upsert.execute(
        sql,
        new ServicesRecord()
            .setHost(self.host())
            .setPidNamespace(self.pidNamespace())
            .setPid(self.pid())
            .setStartedAt(self.startedAt())
            .setHeartbeatAt(clock.millis())
            .setStopped(stopped));
  }
}
