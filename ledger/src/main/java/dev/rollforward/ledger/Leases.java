package dev.rollforward.ledger;

import static dev.rollforward.ledger.Schema.COMMAND;
import static dev.rollforward.ledger.Schema.HEARTBEAT;
import static dev.rollforward.ledger.Schema.HOST;
import static dev.rollforward.ledger.Schema.LEASES;
import static dev.rollforward.ledger.Schema.PID;
import static dev.rollforward.ledger.Schema.RUN_ID;
import static dev.rollforward.ledger.Schema.STARTED_AT;
import static dev.rollforward.ledger.Schema.TABLE_NAME;

import java.time.Clock;
import java.time.Duration;
import java.util.UUID;
import org.jooq.DSLContext;
import org.jooq.Record;
import org.jspecify.annotations.Nullable;

/** Gives each table one writer at a time. */
public final class Leases {
  /** The command of every lease that a service takes. */
  public static final String SERVICE = "service";

  static final Duration EXPIRY = Duration.ofMinutes(2);

  private final DSLContext sql;
  private final Clock clock;
  private final LeaseOwner self;

  Leases(DSLContext sql, Clock clock, LeaseOwner self) {
    this.sql = sql;
    this.clock = clock;
    this.self = self;
  }

  /** Takes a table that is free, or whose holder has died here or gone silent anywhere. */
  public Lease take(String table, String command) {
    String runId = UUID.randomUUID().toString();
    while (!tryInsert(table, command, runId)) {
      Record held = find(table);
      if (held != null) {
        if (isAlive(held)) {
          throw new BusyException(
              "Cannot %s %s: %s %s holds it (process %s on %s).\nNothing was written. Try again when that has finished."
                  .formatted(
                      command,
                      table,
                      held.get(COMMAND).matches("[aeiou].*") ? "an" : "a",
                      held.get(COMMAND),
                      held.get(PID),
                      held.get(HOST)),
              held.get(COMMAND).equals(SERVICE));
        }
        sql.deleteFrom(LEASES)
            .where(
                TABLE_NAME.eq(table),
                RUN_ID.eq(held.get(RUN_ID)),
                HEARTBEAT.eq(held.get(HEARTBEAT)))
            .execute();
      }
    }
    return new Lease(this, table, command, runId);
  }

  public boolean isHeld(String table) {
    Record held = find(table);
    return held != null && isAlive(held);
  }

  boolean renew(Lease lease) {
    return renew(sql, lease);
  }

  /** Within a transaction, the lease then cannot be taken over before that ends. */
  boolean renew(DSLContext within, Lease lease) {
    return within
            .update(LEASES)
            .set(HEARTBEAT, clock.millis())
            .where(TABLE_NAME.eq(lease.table()), RUN_ID.eq(lease.runId()))
            .execute()
        == 1;
  }

  void release(Lease lease) {
    sql.deleteFrom(LEASES).where(TABLE_NAME.eq(lease.table()), RUN_ID.eq(lease.runId())).execute();
  }

  private boolean tryInsert(String table, String command, String runId) {
    return sql.insertInto(LEASES, TABLE_NAME, RUN_ID, COMMAND, HOST, PID, STARTED_AT, HEARTBEAT)
            .values(
                table, runId, command, self.host(), self.pid(), self.startedAt(), clock.millis())
            .onConflictDoNothing()
            .execute()
        == 1;
  }

  private @Nullable Record find(String table) {
    return sql.select(RUN_ID, COMMAND, HOST, PID, STARTED_AT, HEARTBEAT)
        .from(LEASES)
        .where(TABLE_NAME.eq(table))
        .fetchOne();
  }

  private boolean isAlive(Record held) {
    LeaseOwner holder = new LeaseOwner(held.get(HOST), held.get(PID), held.get(STARTED_AT));
    return holder.isAlive(self, clock.millis() - held.get(HEARTBEAT));
  }
}
