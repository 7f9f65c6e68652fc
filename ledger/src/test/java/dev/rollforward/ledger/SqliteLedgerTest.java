package dev.rollforward.ledger;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqliteLedgerTest extends LedgerContract {
  @TempDir private Path folder;

  @Override
  LedgerAddress address() {
    return LedgerAddress.ofFile(file());
  }

  @Override
  String url() {
    return "jdbc:sqlite:" + file().toUri();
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
    assertThatThrownBy(() -> Ledger.open(address, NOW))
        .hasMessageContainingAll("127.0.0.1:" + port + "/db", "server is up")
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
    assertThatThrownBy(
            () -> LedgerAddress.ofUrl("jdbc:postgresql://127.0.0.1/db?password=hunter2%"))
        .hasMessageNotContaining("hunter2");
  }

  private Path file() {
    return folder.resolve("a ?#%20 账.db");
  }
}
