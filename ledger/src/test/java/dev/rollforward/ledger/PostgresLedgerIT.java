package dev.rollforward.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

@EnabledIfEnvironmentVariable(named = TestDatabase.VARIABLE, matches = ".+")
class PostgresLedgerIT extends LedgerContract {
  private final String url = TestDatabase.newLedgerUrl();

  @Override
  LedgerAddress address() {
    return LedgerAddress.ofUrl(url);
  }

  @Test
  void aPasswordInTheUrlIsLoggedAtNoLevel() {
    try (RecordedLogs logs = new RecordedLogs();
        Ledger ledger = Ledger.open(LedgerAddress.ofUrl(url + "&sslpassword=hunter2"), NOW)) {
      ledger.serviceState().write(ServiceState.Note.REPORTED_AT, "a stored value");

      assertThat(logs.text())
          .contains("Connecting with URL")
          .doesNotContain("hunter2", "a stored value");
    }
  }
}
