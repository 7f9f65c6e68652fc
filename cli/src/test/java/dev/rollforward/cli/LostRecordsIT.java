package dev.rollforward.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A log or a ledger loses records, and only those same records can bring {@code pass} back. */
class LostRecordsIT extends CommandFixture {
  private static final String RETENTION = "retention: {snapshots: 1d, logs: 1d}";

  private Path home;
  private Path backup;

  @BeforeEach
  void mergeADayOfTwoFiles() throws IOException {
    home = folder.resolve("data");
    write("a.jsonl", update(10, "06 10:00", "'OID':1,'NUM':2"));
    write("b.jsonl", update(20, "06 10:00", "'OID':2,'NUM':8"));
    write("next.jsonl", update(40, "07 10:00", "'OID':1,'NUM':3"));
    ok("load orders base.csv --ds 20161205");
    ok("ingest a.jsonl");
    backup = Harm.copy(home, folder.resolve("backup"));
    ok("ingest b.jsonl next.jsonl");
    ok("merge --through 20161207");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void ingestingTheFilesAgainMendsAnOlderWarehouse(boolean mergesFirst) throws IOException {
    Harm.restoreWarehouse(home, backup);
    if (mergesFirst) {
      exits(1, "merge");
    }

    ok("ingest a.jsonl b.jsonl next.jsonl");

    assertAllIsRight();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void repeatsDoNotStandInForLostRecords(boolean isDropped) throws IOException {
    if (isDropped) {
      write("rollforward.yaml", SETTINGS, RETENTION);
      ok("archive");
    } else {
      Files.delete(home.resolve("warehouse/orders_log/ds=20161206"));
    }
    run("merge --through 20161207");
    ok("ingest a.jsonl");
    ok("ingest a.jsonl");

    assertThat(daysBuilt(exits(3, "merge --through 20161207 --strict"))).isEmpty();
    exits(1, "backfill orders --from 20161206");
    assertThat(rows("20161207")).contains("2,8,second");

    ok("ingest b.jsonl next.jsonl");
    assertAllIsRight();
  }

  @Test
  void repeatsDoNotStandInForRecordsThatHaveNoReceipt() throws IOException {
    Harm.loseLedger(home);
    ok("merge --through 20161207");
    Files.delete(home.resolve("warehouse/orders_log/ds=20161206"));
    ok("ingest a.jsonl");
    ok("ingest a.jsonl");

    assertThat(daysBuilt(run("merge --through 20161207"))).isEmpty();
    exits(1, "backfill orders --from 20161206");
    assertThat(rows("20161207")).contains("2,8,second");

    ok("ingest b.jsonl");
    assertAllIsRight();
  }

  @Test
  void anAcknowledgementDoesNotCloseTheNextLoss() throws IOException {
    Harm.loseLedger(home);
    ok("merge --through 20161207");
    for (int loss = 0; loss < 2; loss++) {
      Files.delete(home.resolve("warehouse/orders_log/ds=20161206"));
      run("backfill orders --from 20161206 --accept-shorter-log");
      assertThat(exits(3, "status").out()).contains("short-log fail");

      ok("acknowledge orders --through 20161206 --reason removed");
      ok("ingest a.jsonl");
      ok("merge");
      ok("status");
    }
  }

  @Test
  void aDroppedLogIsNotAcceptedAfterRetentionIsTurnedOff() throws IOException {
    write("rollforward.yaml", SETTINGS, RETENTION);
    ok("archive");
    write("rollforward.yaml", SETTINGS);

    assertThat(exits(1, "backfill orders --from 20161206 --accept-shorter-log").err())
        .contains("has not been ingested again");
    assertThat(rows("20161207")).contains("2,8,second");
  }

  @Test
  void newChangesDoNotStandInForLostRecords() throws IOException {
    Harm.restoreWarehouse(home, backup);
    exits(1, "merge");
    ingestChanges(update(30, "06 11:00", "'OID':1,'NUM':2"));
    ok("ingest next.jsonl");

    assertThat(exits(3, "backfill orders --from 20161206 --accept-shorter-log").out())
        .contains("short-log fail", "not all been found again", "short by 1");

    ok("ingest b.jsonl");
    assertAllIsRight();
  }

  @Test
  void theRemedyForADamagedLogFileWorksWithNoMergeBeforeIt() throws IOException {
    try (DirectoryStream<Path> files =
        Files.newDirectoryStream(home.resolve("warehouse/orders_log/ds=20161206"), "*.parquet")) {
      Harm.flipBit(files.iterator().next(), 400);
    }
    exits(1, "check --data");

    ok("ingest a.jsonl b.jsonl");
    ok("backfill orders --from 20161206 --accept-shorter-log");

    assertAllIsRight();
  }

  @Test
  void anAcceptedLossOutlivesTheLedger() throws IOException {
    Files.delete(home.resolve("warehouse/orders_log/ds=20161206"));
    exits(3, "backfill orders --from 20161206 --accept-shorter-log");

    Harm.loseLedger(home);

    assertThat(run("merge").out()).containsPattern("20161209 .* warn");
    assertThat(exits(3, "status").out()).contains("short-log fail");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFailureThatOnlyTheLedgerExplainsOutlivesIt(boolean isReject) throws IOException {
    if (isReject) {
      write("bad.jsonl", update(30, "06 11:00", "'OID':1,'NUM':'many'"));
      run("ingest bad.jsonl");
    } else {
      exits(3, "reconcile orders --ds 20161206 --against base.csv");
    }
    run("merge --through 20161207");
    Harm.loseLedger(home);

    assertThat(exits(3, "merge").out()).contains("lost with the ledger", "carried-over warn");

    ok("rejects dismiss");
    assertAllIsRight();
  }

  @Test
  void anOldFileAfterALostLedgerNeedsOnlyItsRejectDismissed() throws IOException {
    write("rollforward.yaml", SETTINGS, RETENTION);
    ok("archive");
    Harm.loseLedger(home);
    ok("ingest a.jsonl");
    run("merge");

    ok("rejects dismiss");

    assertAllIsRight();
  }

  private void assertAllIsRight() {
    ok("merge --strict");
    assertThat(rows("20161209")).containsExactly("1,3,first", "2,8,second");
    assertThat(ok("reconcile --ds 20161209").out()).startsWith("PASS");
    ok("status");
    ok("check --data");
  }
}
