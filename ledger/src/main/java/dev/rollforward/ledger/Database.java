package dev.rollforward.ledger;

import static java.util.Objects.requireNonNull;

import dev.rollforward.ledger.schema.Migrations;
import dev.rollforward.model.RollforwardException;
import java.sql.SQLException;
import java.time.Duration;
import java.util.NoSuchElementException;
import org.apache.commons.dbcp2.BasicDataSource;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jooq.DSLContext;
import org.jooq.ExecuteListener;
import org.jooq.SQLDialect;
import org.jooq.TransactionContext;
import org.jooq.TransactionProvider;
import org.jooq.conf.Settings;
import org.jooq.exception.DataAccessException;
import org.jooq.impl.DSL;
import org.jooq.impl.DataSourceConnectionProvider;
import org.jooq.impl.DefaultConfiguration;
import org.jooq.impl.DefaultTransactionProvider;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The pool of connections to a ledger, and jOOQ on top of it. Errors come out in a user's words.
 */
final class Database implements AutoCloseable {
  /** One for each thread of a service with the default settings. Further threads take turns. */
  static final int POOL_SIZE = 16;

  /** Longer than SQLite waits for its write lock, so that a lock is reported as a lock. */
  static final Duration POOL_WAIT = Duration.ofSeconds(60);

  private static final Logger LOG = LoggerFactory.getLogger(Database.class);

  static {
    System.setProperty("org.jooq.no-logo", "true");
    System.setProperty("org.jooq.no-tips", "true");
    // jOOQ would warn about every PostgreSQL that is older than itself.
    System.setProperty(
        "org.jooq.log.org.jooq.impl.DefaultExecuteContext.logVersionSupport", "ERROR");
  }

  private final LedgerAddress address;
  private final BasicDataSource pool;
  private final DSLContext sql;

  Database(LedgerAddress address, int poolSize, Duration poolWait) {
    this.address = address;
    this.pool = address.newPool();
    pool.setMaxTotal(poolSize);
    pool.setMaxWait(poolWait);
    pool.setJmxName(null);
    pool.setRegisterConnectionMBean(false);
    this.sql =
        DSL.using(
            new DefaultConfiguration()
                .set(pool)
                .set(address.dialect())
                // jOOQ's log of statements would show rejected records and mail messages.
                .set(new Settings().withExecuteLogging(false))
                .set(new Transactions())
                .set(
                    ExecuteListener.onException(
                        failed -> failed.exception(explain(requireNonNull(failed.exception()))))));
  }

  DSLContext sql() {
    return sql;
  }

  /** Creates or upgrades the tables. Refuses a ledger that a newer rollforward wrote. */
  void prepare(Migrations migrations) {
    long version;
    try {
      version = migrations.apply(pool, address.dialect());
    } catch (SQLException e) {
      throw explain(e);
    }
    if (version != migrations.latestVersion()) {
      throw new RollforwardException(
          "Cannot open the ledger %s: it has schema version %s, and this rollforward reads version %s.\nNothing was changed. Use the newer rollforward that wrote it."
              .formatted(address, version, migrations.latestVersion()));
    }
    if (address.dialect() == SQLDialect.SQLITE) {
      try {
        sql.fetch("PRAGMA journal_mode = WAL");
      } catch (RollforwardException e) {
        // SQLite does not wait for other processes here. The file remembers the mode, so it is
        // enough that one of them succeeds.
        LOG.debug("Cannot switch the ledger to write-ahead logging yet", e);
      }
    }
  }

  private RollforwardException explain(Exception error) {
    // This is how DBCP2 says that the wait for a connection has ended.
    if (ExceptionUtils.getRootCause(error) instanceof NoSuchElementException) {
      return new RollforwardException(
          "Cannot use the ledger %s: all %s connections to it stayed busy for %s s.\nCheck whether the database is slow or locked, or lower schedule.parallel-tables."
              .formatted(address, pool.getMaxTotal(), pool.getMaxWaitDuration().toSeconds()));
    }
    return address.failure(error);
  }

  @Override
  public void close() {
    try {
      pool.close();
    } catch (SQLException e) {
      throw new RollforwardException("Cannot close the ledger: " + e.getMessage(), e);
    }
  }

  /** Explains the errors of connecting and committing, which no statement's listener sees. */
  private final class Transactions implements TransactionProvider {
    private final TransactionProvider plain =
        new DefaultTransactionProvider(new DataSourceConnectionProvider(pool));

    @Override
    public void begin(TransactionContext context) {
      run(() -> plain.begin(context));
    }

    @Override
    public void commit(TransactionContext context) {
      run(() -> plain.commit(context));
    }

    @Override
    public void rollback(TransactionContext context) {
      run(() -> plain.rollback(context));
    }

    private void run(Runnable step) {
      try {
        step.run();
      } catch (DataAccessException e) {
        throw explain(e);
      }
    }
  }
}
