package dev.rollforward.ledger;

import static dev.rollforward.ledger.Schema.AMOUNT;
import static dev.rollforward.ledger.Schema.COUNTER;
import static dev.rollforward.ledger.Schema.COUNTERS;
import static dev.rollforward.ledger.Schema.SCHEMAS;
import static dev.rollforward.ledger.Schema.SOURCE_SCHEMA;
import static dev.rollforward.ledger.Schema.TABLE_NAME;
import static java.util.Objects.requireNonNull;

import dev.rollforward.ingest.changes.IngestJournal;
import dev.rollforward.ingest.changes.Reject;
import dev.rollforward.ingest.folder.FilePositions;
import dev.rollforward.ingest.source.Positions;
import dev.rollforward.model.RollforwardException;
import dev.rollforward.warehouse.maxcompute.InstanceJournal;
import java.sql.SQLException;
import java.time.Clock;
import java.util.List;
import org.apache.commons.dbcp2.BasicDataSource;
import org.jooq.DSLContext;
import org.jooq.ExecuteListener;
import org.jooq.impl.DSL;
import org.jooq.impl.DefaultConfiguration;

/** What was run, what each day was built from, who holds each table, and the rejects. */
public final class Ledger implements IngestJournal, AutoCloseable {
  private static final String ARRIVALS = "next_arrival";
  private static final long ARRIVALS_PER_MILLISECOND = 1_000_000;

  private final BasicDataSource pool;
  private final DSLContext sql;
  private final Clock clock;
  private final LedgerAddress address;
  private final LeaseOwner self = LeaseOwner.thisProcess();

  private Ledger(LedgerAddress address, Clock clock) {
    this.pool = address.pool();
    this.clock = clock;
    this.sql =
        DSL.using(
            new DefaultConfiguration()
                .set(pool)
                .set(new Transactions(pool, address))
                .set(address.dialect())
                .set(
                    ExecuteListener.onException(
                        failed ->
                            failed.exception(
                                address.failure(requireNonNull(failed.exception()))))));
    this.address = address;
  }

  /** Opens a ledger, and creates its tables if it has none. */
  public static Ledger open(LedgerAddress address, Clock clock) {
    System.setProperty("org.jooq.no-logo", "true");
    System.setProperty("org.jooq.no-tips", "true");
    Ledger ledger = new Ledger(address, clock);
    try {
      ledger.prepare();
      return ledger;
    } catch (RuntimeException e) {
      ledger.close();
      throw e instanceof RollforwardException ? e : address.failure(e);
    }
  }

  private void prepare() {
    long version = sql.transactionResult(transaction -> Schema.open(transaction.dsl()));
    if (version != Schema.VERSION) {
      throw new RollforwardException(
          "Cannot open the ledger %s: it has schema version %s, and this rollforward reads version %s.\nNothing was changed. Use the newer rollforward that wrote it."
              .formatted(address, version, Schema.VERSION));
    }
    try {
      if (address.isFile()) {
        sql.fetch("PRAGMA journal_mode = WAL");
      }
    } catch (RollforwardException ignored) {
      // SQLite does not wait for others here. The mode is kept in the file, so one success is
      // enough.
    }
  }

  public Heartbeats heartbeats() {
    return new Heartbeats(sql, clock, self);
  }

  public ServiceState serviceState() {
    return new ServiceState(sql);
  }

  public Watermarks watermarks() {
    return new Watermarks(sql);
  }

  public FilePositions filePositions() {
    return new FolderPositions(sql);
  }

  public DayNotifications notifications() {
    return new DayNotifications(sql);
  }

  public Runs runs() {
    return new Runs(sql, clock);
  }

  public Leases leases() {
    return new Leases(sql, clock, self);
  }

  Leases leasesFor(LeaseOwner holder) {
    return new Leases(sql, clock, holder);
  }

  public Loads loads() {
    return new Loads(sql);
  }

  public BuiltDays days() {
    return new BuiltDays(sql);
  }

  public LogPartitions logPartitions() {
    return new LogPartitions(sql);
  }

  public Positions positions() {
    return new TopicPositions(sql);
  }

  public InstanceJournal instances() {
    return new Submissions(sql);
  }

  public Captures captures() {
    return new Captures(sql, clock);
  }

  public Outbox outbox() {
    return new Outbox(sql, clock);
  }

  public Rejects rejects() {
    return new Rejects(sql, clock);
  }

  /** Never below the clock's number, so that the order also survives the loss of the ledger. */
  @Override
  public long reserveArrivals(long count) {
    long floor = clock.millis() * ARRIVALS_PER_MILLISECOND;
    return sql.transactionResult(
        transaction -> {
          DSLContext within = transaction.dsl();
          within
              .insertInto(COUNTERS)
              .set(COUNTER, ARRIVALS)
              .set(AMOUNT, 0L)
              .onConflictDoNothing()
              .execute();
          within
              .update(COUNTERS)
              .set(AMOUNT, DSL.greatest(AMOUNT, DSL.val(floor)).plus(count))
              .where(COUNTER.eq(ARRIVALS))
              .execute();
          return within
                  .select(AMOUNT)
                  .from(COUNTERS)
                  .where(COUNTER.eq(ARRIVALS))
                  .fetchSingle()
                  .value1()
              - count;
        });
  }

  @Override
  public String firstSchema(String table, String offered) {
    sql.insertInto(SCHEMAS, TABLE_NAME, SOURCE_SCHEMA)
        .values(table, offered)
        .onConflictDoNothing()
        .execute();
    return sql.select(SOURCE_SCHEMA)
        .from(SCHEMAS)
        .where(TABLE_NAME.eq(table))
        .fetchSingle()
        .value1();
  }

  @Override
  public void keep(List<Reject> rejects) {
    rejects().keep(rejects);
  }

  @Override
  public void close() {
    try {
      pool.close();
    } catch (SQLException e) {
      throw new RollforwardException("Cannot close the ledger: " + e.getMessage(), e);
    }
  }
}
