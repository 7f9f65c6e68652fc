package dev.rollforward.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollforward.ledger.TestDatabase;
import dev.rollforward.standin.maxcompute.Fault;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/** Two real services with homes of their own share MaxCompute's stand-in and one ledger. */
@EnabledIfEnvironmentVariable(named = TestDatabase.VARIABLE, matches = ".+")
class TwoServicesIT extends MaxComputeFixture {
  private final String ledger = "ledger: " + TestDatabase.newLedgerUrl();

  @Override
  String ledgerSetting() {
    return ledger;
  }

  @Test
  void whenOneIsKilledInAMergeTheOtherFinishesAndMailsOnce() throws Exception {
    clock = Clock.systemUTC();
    try (Inbox inbox = new Inbox()) {
      String common =
          String.join(
              "\n",
              "  customers: {key: [cid], columns: {cid: int}}",
              "schedule: {grace: 0s, poll: 1s, tick: 2s, parallel-tables: 1}",
              inbox.setting());
      settings(SETTINGS + common);
      write(
          "changes.jsonl",
          Processes.daysAgo(2, 1, "'OID':1,'NUM':5"),
          Processes.daysAgo(1, 2, "'OID':2,'NUM':6"));
      ok("load orders base.csv --ds " + Processes.dayAgo(3));
      ok("load customers --empty --ds " + Processes.dayAgo(2));
      ok("ingest changes.jsonl");

      SERVICE.inject(Fault.HOLD_INSTANCE, "INSERT OVERWRITE TABLE orders_result", 1);
      // The first is not told of customers, because it could merge that table before orders.
      settings(SETTINGS + common.substring(common.indexOf("schedule")));
      Process first = start("serve");
      Process second = null;
      try {
        Processes.await(
            "the first to be writing",
            () -> !statementsWith("INSERT OVERWRITE TABLE orders_result").isEmpty());
        settings(SETTINGS.replace("home: data", "home: other") + common);
        second = start("serve");
        List<String> log = Processes.outputOf(second);
        Processes.await(
            "the second to take the free table",
            () -> log.stream().anyMatch(line -> line.matches(".*table=customers.*Published.*")));
        assertThat(log).noneMatch(line -> line.contains("table=orders"));
        assertThat(inbox.takeNew()).isEmpty();

        first.destroyForcibly().waitFor();
        List<String> mails = new ArrayList<>();
        Processes.await("the mail", () -> mails.addAll(inbox.takeNew()));
        assertThat(mails).singleElement().asString().contains("PASS: All 2 tables pass");
        assertThat(rows(Processes.dayAgo(1).toString()))
            .containsExactlyInAnyOrder("1,5,first", "2,6,second");
        assertThat(ok("status").out()).contains("is silent", "is running");
        assertThat(SERVICE.tableNames()).noneMatch(name -> name.contains("_tmp_"));
      } finally {
        first.destroyForcibly().waitFor();
        if (second != null) {
          second.destroyForcibly().waitFor();
        }
      }
    }
  }
}
