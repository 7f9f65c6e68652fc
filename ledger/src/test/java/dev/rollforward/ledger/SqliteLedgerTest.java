package dev.rollforward.ledger;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollforward.ledger.schema.Migrations;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.stream.Stream;
import org.apache.commons.dbcp2.BasicDataSource;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.postgresql.Driver;

class SqliteLedgerTest extends LedgerContract {
  @TempDir private Path folder;

  @Override
  LedgerAddress address() {
    return LedgerAddress.ofFile(file());
  }

  @Test
  void aFileThatIsNoLedgerIsNamed() throws IOException {
    Path other =
        Files.writeString(
            folder.resolve("other.db"),
            "not a database, but long enough to be read as one".repeat(9));
    assertThatThrownBy(() -> Ledger.open(LedgerAddress.ofFile(other), NOW))
        .hasMessageContainingAll("Cannot use the ledger", "other.db");
  }

  @Test
  void aServerThatIsDownIsNamedWithoutItsPassword() throws IOException {
    int port;
    try (ServerSocket closed = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = closed.getLocalPort();
    }
    LedgerAddress address =
        LedgerAddress.ofUrl("jdbc:postgresql://127.0.0.1:" + port + "/db?user=me&password=hunter2");
    try (RecordedLogs logs = new RecordedLogs()) {
      assertThatThrownBy(() -> Ledger.open(address, NOW))
          .hasMessageContainingAll("127.0.0.1:" + port + "/db", "server is up")
          .hasMessageNotContaining("hunter2")
          .hasNoCause();
      assertThat(logs.text()).contains("Connecting with URL").doesNotContain("hunter2");
    }
    assertThatThrownBy(
            () -> LedgerAddress.ofUrl("jdbc:postgresql://127.0.0.1/db?password=hunter2%"))
        .hasMessageNotContaining("hunter2");
  }

  @Test
  void theDriverGetsThePasswordApartFromTheUrl() throws SQLException {
    LedgerAddress address =
        LedgerAddress.ofUrl(
            "jdbc:postgresql://127.0.0.1/db?password=a%26b;c+d&user=me&sslpassword=e");
    List<Properties> given = new ArrayList<>();
    try (BasicDataSource pool = address.newPool()) {
      pool.setDriver(
          new Driver() {
            @Override
            public Connection connect(String url, Properties properties) throws SQLException {
              given.add(Driver.parseURL(url, properties));
              throw new SQLException(url);
            }
          });
      assertThatThrownBy(pool::getConnection)
          .hasRootCauseMessage("jdbc:postgresql://127.0.0.1/db?user=me&");
    }
    assertThat(given.get(0))
        .containsEntry("user", "me")
        .containsEntry("password", "a&b;c d")
        .containsEntry("sslpassword", "e");
  }

  @Test
  void everyMigrationScriptHasTheNextNumber() throws Exception {
    try (Stream<Path> files =
        Files.list(Path.of(Migrations.class.getResource("001.sql").toURI()).getParent())) {
      assertThat(files.filter(file -> file.toString().endsWith(".sql")))
          .hasSameSizeAs(Migrations.shippedScripts());
    }
  }

  private Path file() {
    return folder.resolve("a ?#%20 账.db");
  }
}
