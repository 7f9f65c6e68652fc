package dev.rollforward.cli;

import dev.rollforward.ledger.TestDatabase;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

@EnabledIfEnvironmentVariable(named = TestDatabase.VARIABLE, matches = ".+")
class ReleasedPostgresLedgerIT extends ReleasedHomeContract {
  ReleasedPostgresLedgerIT() {
    super("postgresql");
  }

  @Override
  String restoreLedger() throws Exception {
    String ledger = TestDatabase.newLedgerUrl();
    Release.execute(ledger, Release.text("postgresql.sql"));
    return ledger;
  }
}
