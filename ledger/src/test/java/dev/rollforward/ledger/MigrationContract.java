package dev.rollforward.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollforward.ledger.schema.Migrations;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How a ledger is created and upgraded, on every database. */
abstract class MigrationContract {
  private static final Clock NOW = LedgerContract.NOW;
  private static final List<String> SHIPPED = Migrations.shippedScripts();
  private static final String VERSION =
      "select amount from counters where counter = 'schema_version'";

  @TempDir Path folder;

  /** The JDBC URL of an empty database. */
  abstract String newUrl();

  /** The test resource that holds a ledger of the first release. */
  abstract String releasedDump();

  /** Describes every table, column, key and index, one in each row. */
  abstract String catalogQuery();

  @Test
  void theFirstScriptMakesTheReleasedSchema() throws Exception {
    String url = newUrl();
    migrate(url, SHIPPED.subList(0, 1));

    assertThat(catalog(url)).hasSizeGreaterThan(20).isEqualTo(catalog(released()));
    assertThat(query(url, VERSION)).containsExactly("1");
  }

  @Test
  void anUpgradedLedgerEqualsANewOneAndKeepsItsRows() throws Exception {
    String upgraded = released();
    execute(
        upgraded,
        """
        insert into services values ('host', 7, 0, %1$s, false);
        insert into leases values ('orders', 'run', 'merge', 'host', 7, 0, %1$s);
        insert into stats_readings values ('orders', 'id', 'reading', %1$s);
        insert into stats_problems values ('id', 'file', 5, '', '', 'problem');
        insert into stats_files values ('file', 'v');
        """
            .formatted(NOW.millis()));
    String created = newUrl();
    migrate(created, SHIPPED);

    try (Ledger ledger = Ledger.open(addressOf(upgraded), NOW)) {
      assertThat(ledger.heartbeats().all())
          .containsExactly(
              new Heartbeats.Service("host", 7, NOW.instant(), Heartbeats.State.RUNNING));
      assertThat(ledger.leases().isHeld("orders")).isTrue();
      assertThat(ledger.captures().lastSavedBefore(NOW.instant())).isEmpty();
      assertThat(ledger.captures().fileVersions()).containsEntry("file", "v");
    }
    assertThat(catalog(upgraded)).isEqualTo(catalog(created));
  }

  @Test
  void aNewerLedgerIsRefusedAndNotChanged() throws Exception {
    String url = released();
    execute(url, "update counters set amount = 99");
    List<String> before = catalog(url);

    assertThatThrownBy(() -> Ledger.open(addressOf(url), NOW))
        .hasMessageContainingAll("schema version 99", "Nothing was changed");
    assertThat(catalog(url)).isEqualTo(before);
    assertThat(query(url, VERSION)).containsExactly("99");
  }

  @Test
  void aFailedMigrationChangesNothing() throws Exception {
    String url = released();
    List<String> before = catalog(url);
    List<String> scripts = new ArrayList<>(SHIPPED);
    scripts.add("drop table rejects; drop table no_such_table;");

    assertThatThrownBy(() -> migrate(url, scripts))
        .hasMessageContainingAll("Cannot use the ledger", "no_such_table");
    assertUnchangedAndUpgradable(url, before);
  }

  @Test
  void aKilledMigrationChangesNothing() throws Exception {
    String url = released();
    List<String> before = catalog(url);
    Process child =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-Djava.io.tmpdir=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                DiesHalfWay.class.getName(),
                url)
            .redirectErrorStream(true)
            .start();
    String output = new String(child.getInputStream().readAllBytes(), UTF_8);

    assertThat(child.waitFor()).as(output).isEqualTo(DiesHalfWay.STATUS);
    assertUnchangedAndUpgradable(url, before);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void manyCanMigrateAtOnce(boolean fromRelease) throws Exception {
    String url = fromRelease ? released() : newUrl();
    CyclicBarrier together = new CyclicBarrier(4);
    Callable<Long> start =
        () -> {
          together.await();
          try (Ledger ledger = Ledger.open(addressOf(url), NOW)) {
            return ledger.reserveArrivals(10);
          }
        };
    ExecutorService threads = Executors.newFixedThreadPool(4);
    List<Long> firstArrivals = new ArrayList<>();
    for (Future<Long> result : threads.invokeAll(Collections.nCopies(4, start))) {
      firstArrivals.add(result.get());
    }
    threads.shutdown();

    assertThat(firstArrivals).doesNotHaveDuplicates();
    assertThat(query(url, VERSION)).containsExactly(String.valueOf(SHIPPED.size()));
  }

  @Test
  void aLedgerThatIsUpToDateOpensWhileAnotherProcessHoldsTheLock() throws Exception {
    String url = newUrl();
    migrate(url, SHIPPED);
    try (Connection other = DriverManager.getConnection(url);
        Statement statement = other.createStatement()) {
      other.setAutoCommit(false);
      statement.execute("update counters set amount = amount");
      if (url.startsWith("jdbc:postgresql")) {
        statement.execute("select pg_advisory_xact_lock(hashtext('rollforward schema'))");
      }
      try (Ledger ledger = Ledger.open(addressOf(url), NOW)) {
        assertThat(ledger.outbox().unsent()).isZero();
      }
    }
  }

  /** Runs the shipped scripts, and then dies before the commit, with no chance to clean up. */
  static final class DiesHalfWay extends AbstractList<String> {
    static final int STATUS = 137;

    public static void main(String[] arguments) {
      migrate(arguments[0], new DiesHalfWay());
    }

    @Override
    public String get(int index) {
      if (index == SHIPPED.size()) {
        Runtime.getRuntime().halt(STATUS);
      }
      return SHIPPED.get(index);
    }

    @Override
    public int size() {
      return SHIPPED.size() + 1;
    }
  }

  private void assertUnchangedAndUpgradable(String url, List<String> before) throws SQLException {
    assertThat(catalog(url)).isEqualTo(before);
    assertThat(query(url, VERSION)).containsExactly("1");
    migrate(url, SHIPPED);
    assertThat(query(url, VERSION)).containsExactly(String.valueOf(SHIPPED.size()));
  }

  private String released() throws IOException, SQLException {
    String url = newUrl();
    try (InputStream dump = MigrationContract.class.getResourceAsStream(releasedDump())) {
      execute(url, new String(dump.readAllBytes(), UTF_8));
    }
    return url;
  }

  /** SQLite keeps each statement's text, so its layout and a needless "null" are taken out. */
  private List<String> catalog(String url) throws SQLException {
    return query(url, catalogQuery()).stream()
        .map(line -> line.replaceAll("(?<!not) null|\\s", "").toLowerCase(Locale.ROOT))
        .sorted()
        .toList();
  }

  private static void migrate(String url, List<String> scripts) {
    try (Database database = new Database(addressOf(url), 1, Database.POOL_WAIT)) {
      database.prepare(new Migrations(scripts));
    }
  }

  private static LedgerAddress addressOf(String url) {
    return url.startsWith("jdbc:sqlite:")
        ? LedgerAddress.ofFile(Path.of(url.replace("jdbc:sqlite:", "")))
        : LedgerAddress.ofUrl(url);
  }

  private static void execute(String url, String script) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(script);
    }
  }

  private static List<String> query(String url, String query) throws SQLException {
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(query)) {
      List<String> values = new ArrayList<>();
      while (rows.next()) {
        values.add(rows.getString(1));
      }
      return values;
    }
  }
}
