package dev.rollforward.ledger;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.UUID;

/** A real PostgreSQL, if the environment names one. Each use gets an empty schema of its own. */
public final class TestDatabase {
  public static final String VARIABLE = "ROLLFORWARD_TEST_POSTGRESQL";

  private TestDatabase() {}

  public static boolean isAvailable() {
    return System.getenv(VARIABLE) != null;
  }

  public static String newLedgerUrl() {
    String url = System.getenv(VARIABLE);
    String schema = "test_" + UUID.randomUUID().toString().replace("-", "");
    try (Connection server = DriverManager.getConnection(url);
        Statement statement = server.createStatement()) {
      statement.execute("CREATE SCHEMA " + schema);
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
    return url + (url.contains("?") ? "&" : "?") + "currentSchema=" + schema;
  }
}
