package dev.rollforward.ledger;

import static dev.rollforward.ledger.generated.Tables.LEASES;

import dev.rollforward.ledger.generated.tables.records.LeasesRecord;
import java.time.Clock;
import java.time.Duration;
import java.util.UUID;
import org.jooq.Condition;
import org.jooq.DSLContext;

/** Gives each table one writer at a time. */
public final class Leases {
  /** The command of every lease that a service takes. */
  public static final String SERVICE = "service";

  /** A lease owner with no heartbeat for this long counts as dead. */
  static final Duration EXPIRY = Duration.ofMinutes(2);

  private final DSLContext sql;
  private final Clock clock;
  private final LeaseOwner self;

  Leases(DSLContext sql, Clock clock, LeaseOwner self) {
    this.sql = sql;
    this.clock = clock;
    this.self = self;
  }

  /** Takes a lease that is free, or whose owner is dead. Otherwise throws {@link BusyException}. */
  public Lease take(String table, String command) {
    String runId = UUID.randomUUID().toString();
    while (!tryInsert(table, command, runId)) {
      LeasesRecord held = sql.fetchOne(LEASES, LEASES.TABLE_NAME.eq(table));
      if (held != null) {
        if (isAlive(held)) {
          throw busy(command, held);
        }
        // A heartbeat since the row was read keeps the lease with its owner.
        sql.deleteFrom(LEASES)
            .where(isLease(table, held.getRunId()), LEASES.HEARTBEAT_AT.eq(held.getHeartbeatAt()))
            .execute();
      }
    }
    return new Lease(this, table, command, runId);
  }

  public boolean isHeld(String table) {
    return sql.fetchOptional(LEASES, LEASES.TABLE_NAME.eq(table)).filter(this::isAlive).isPresent();
  }

  boolean renew(Lease lease) {
    return renew(sql, lease);
  }

  boolean renew(DSLContext within, Lease lease) {
    return within
            .update(LEASES)
            .set(LEASES.HEARTBEAT_AT, clock.millis())
            .where(isLease(lease.table(), lease.runId()))
            .execute()
        == 1;
  }

  void release(Lease lease) {
    sql.deleteFrom(LEASES).where(isLease(lease.table(), lease.runId())).execute();
  }

  private static Condition isLease(String table, String runId) {
    return LEASES.TABLE_NAME.eq(table).and(LEASES.RUN_ID.eq(runId));
  }

  private boolean tryInsert(String table, String command, String runId) {
    LeasesRecord row =
        new LeasesRecord()
            .setTableName(table)
            .setRunId(runId)
            .setCommand(command)
            .setHost(self.host())
            .setPidNamespace(self.pidNamespace())
            .setPid(self.pid())
            .setStartedAt(self.startedAt())
            .setHeartbeatAt(clock.millis());
    return sql.insertInto(LEASES).set(row).onConflictDoNothing().execute() == 1;
  }

  private boolean isAlive(LeasesRecord held) {
    return new LeaseOwner(
            held.getHost(), held.getPidNamespace(), held.getPid(), held.getStartedAt())
        .isAlive(self, clock.millis() - held.getHeartbeatAt());
  }

  private static BusyException busy(String command, LeasesRecord held) {
    String other = held.getCommand();
    String article = other.matches("[aeiou].*") ? "an" : "a";
    return new BusyException(
        "Cannot %s %s: %s %s holds it (process %s on %s).\nNothing was written. Try again when that has finished."
            .formatted(command, held.getTableName(), article, other, held.getPid(), held.getHost()),
        other.equals(SERVICE));
  }
}
