package dev.rollforward.ledger;

import dev.rollforward.model.RollforwardException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.dbcp2.BasicDataSource;
import org.jooq.SQLDialect;
import org.postgresql.Driver;
import org.sqlite.JDBC;

/**
 * Where a ledger is: a SQLite file or a PostgreSQL database. It never shows a URL's parameters,
 * which may hold a password.
 */
public final class LedgerAddress {
  private static final Pattern POSTGRESQL =
      Pattern.compile(
          "(jdbc:postgresql://[\\w.,:\\[\\]-]+/[\\w.%-]+)(\\?([\\w.]+=([^%&]|%\\p{XDigit}{2})*+&?)*+)?");

  private final String url;
  private final String shown;
  private final boolean isFile;

  private LedgerAddress(String url, String shown, boolean isFile) {
    this.url = url;
    this.shown = shown;
    this.isFile = isFile;
  }

  /** Its folder must exist. */
  public static LedgerAddress ofFile(Path file) {
    return new LedgerAddress("jdbc:sqlite:" + file.toUri(), file.toString(), true);
  }

  /** Checked here, since the driver logs the whole of a URL that it cannot read. */
  public static LedgerAddress ofUrl(String url) {
    Matcher parts = POSTGRESQL.matcher(url);
    if (!parts.matches()) {
      throw new IllegalArgumentException(
          "write it as jdbc:postgresql://HOST:PORT/DATABASE?user=NAME&password=${VARIABLE}, with %"
              + " and & in a value as %25 and %26. Without it, the ledger is a file in home");
    }
    return new LedgerAddress(url, parts.group(1), false);
  }

  boolean isFile() {
    return isFile;
  }

  SQLDialect dialect() {
    return isFile ? SQLDialect.SQLITE : SQLDialect.POSTGRES;
  }

  BasicDataSource pool() {
    BasicDataSource pool = new BasicDataSource();
    pool.setUrl(url);
    if (isFile) {
      pool.setDriver(new JDBC());
      pool.setConnectionProperties(
          "busy_timeout=30000;synchronous=FULL;transaction_mode=IMMEDIATE");
    } else {
      pool.setDriver(new Driver());
      // A server that vanishes must not hold a thread for ever. The URL can set others.
      pool.setConnectionProperties(
          "socketTimeout=60;tcpKeepAlive=true;ApplicationName=rollforward");
    }
    pool.setJmxName(null);
    pool.setRegisterConnectionMBean(false);
    return pool;
  }

  RollforwardException failure(Throwable fault) {
    Throwable root = fault;
    while (root.getCause() != null) {
      root = root.getCause();
    }
    String message =
        "Cannot use the ledger %s: %s.\n%s"
            .formatted(
                shown,
                Objects.toString(root.getMessage(), root.toString()).replace(url, shown),
                isFile
                    ? "Check the disk's free space and the file's permissions, then try again."
                    : "Check that the server is up, and the database, user and password in the"
                        + " setting ledger.");
    // The causes of a URL's fault can quote it.
    return isFile ? new RollforwardException(message, fault) : new RollforwardException(message);
  }

  @Override
  public String toString() {
    return shown;
  }
}
