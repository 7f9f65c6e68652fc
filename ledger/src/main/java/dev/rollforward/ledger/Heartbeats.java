package dev.rollforward.ledger;

import static dev.rollforward.ledger.Schema.HEARTBEAT;
import static dev.rollforward.ledger.Schema.HOST;
import static dev.rollforward.ledger.Schema.PID;
import static dev.rollforward.ledger.Schema.STARTED_AT;
import static dev.rollforward.ledger.Schema.required;
import static org.jooq.impl.SQLDataType.BOOLEAN;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jooq.DSLContext;
import org.jooq.Field;
import org.jooq.Table;
import org.jooq.impl.DSL;

/** When the service on each host last showed that it runs. */
public final class Heartbeats {
  private static final Table<?> SERVICES = DSL.table(DSL.name("services"));
  private static final Field<Boolean> STOPPED = required("stopped", BOOLEAN);
  private static final Duration REMEMBERED = Duration.ofDays(7);

  private final DSLContext sql;
  private final Clock clock;
  private final LeaseOwner self;

  public enum State {
    RUNNING,
    /** On request. */
    STOPPED,
    /** Dead, stuck or cut off from the ledger. */
    SILENT
  }

  public record Service(String host, long pid, Instant heartbeat, State state) {}

  Heartbeats(DSLContext sql, Clock clock, LeaseOwner self) {
    this.sql = sql;
    this.clock = clock;
    this.self = self;
  }

  static void createTable(DSLContext sql) {
    sql.createTable(SERVICES)
        .columns(HOST, PID, STARTED_AT, HEARTBEAT, STOPPED)
        .primaryKey(HOST, PID)
        .execute();
  }

  /** Also forgets the services that this one follows. */
  public void start() {
    beat();
    for (Service earlier : all()) {
      boolean isFollowed =
          earlier.host().equals(self.host())
              || earlier.heartbeat().plus(REMEMBERED).isBefore(clock.instant());
      if (isFollowed && earlier.state() != State.RUNNING) {
        sql.deleteFrom(SERVICES).where(HOST.eq(earlier.host()), PID.eq(earlier.pid())).execute();
      }
    }
  }

  public void beat() {
    save(false);
  }

  public void stop() {
    save(true);
  }

  /** The newest heartbeat first. */
  public List<Service> all() {
    return sql.select(HOST, PID, STARTED_AT, HEARTBEAT, STOPPED)
        .from(SERVICES)
        .orderBy(HEARTBEAT.desc())
        .fetch(
            row -> {
              boolean isAlive =
                  new LeaseOwner(row.get(HOST), row.get(PID), row.get(STARTED_AT))
                      .isAlive(self, clock.millis() - row.get(HEARTBEAT));
              State unlessStopped = isAlive ? State.RUNNING : State.SILENT;
              return new Service(
                  row.get(HOST),
                  row.get(PID),
                  Instant.ofEpochMilli(row.get(HEARTBEAT)),
                  row.get(STOPPED) ? State.STOPPED : unlessStopped);
            });
  }

  private void save(boolean stopped) {
    sql.insertInto(SERVICES, HOST, PID, STARTED_AT, HEARTBEAT, STOPPED)
        .values(self.host(), self.pid(), self.startedAt(), clock.millis(), stopped)
        .onConflict(HOST, PID)
        .doUpdate()
        .setAllToExcluded()
        .execute();
  }
}
