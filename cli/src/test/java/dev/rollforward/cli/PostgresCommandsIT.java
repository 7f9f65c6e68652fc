package dev.rollforward.cli;

import dev.rollforward.ledger.TestDatabase;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** The commands that lean most on the ledger, with only its URL changed. */
@EnabledIfEnvironmentVariable(named = TestDatabase.VARIABLE, matches = ".+")
class PostgresCommandsIT {
  private final String setting = "ledger: " + TestDatabase.newLedgerUrl();

  @Nested
  class Serving extends ServiceIT {
    @Override
    String ledgerSetting() {
      return setting;
    }
  }

  @Nested
  class Rejecting extends RejectsIT {
    @Override
    String ledgerSetting() {
      return setting;
    }
  }

  @Nested
  class Reconciling extends ReconcileIT {
    @Override
    String ledgerSetting() {
      return setting;
    }
  }

  @Nested
  class Archiving extends ArchiveIT {
    @Override
    String ledgerSetting() {
      return setting;
    }
  }
}
