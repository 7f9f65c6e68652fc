package dev.rollforward.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Stored files are harmed, and the way back is followed. */
class StorageIT extends CommandFixture {
  private Path home;

  @BeforeEach
  void mergeTwoDays() throws IOException {
    home = folder.resolve("data");
    ok("load orders base.csv --ds 20161205");
    ingestChanges(
        update(1, "06 10:00", "'OID':1,'NUM':2"), update(2, "07 10:00", "'OID':1,'NUM':3"));
    ok("merge --through 20161207");
  }

  @Test
  void aSmallSnapshotIsOneFile() throws IOException {
    for (String day : List.of("20161206", "20161207")) {
      try (Stream<Path> files = Files.list(home.resolve("warehouse/orders_result/ds=" + day))) {
        assertThat(files.filter(file -> file.toString().endsWith(".parquet"))).hasSize(1);
      }
    }
  }

  @Test
  void aDamagedSnapshotIsRebuiltAndNeverExported() throws IOException {
    Path file = fileOf("result", "20161207");
    Harm.flipBit(file, 400);
    ingestChanges(update(3, "08 10:00", "'OID':2,'NUM':8"));

    CommandResult merge = ok("merge --through 20161208");

    assertThat(daysBuilt(merge)).containsExactly("20161207", "20161208");
    assertThat(merge.out()).contains("redone: its snapshot is damaged");
    assertThat(rows("20161208")).containsExactly("1,3,first", "2,8,second");
    assertThat(ok("check --data").out())
        .contains("no damage in 1 load, 3 snapshots and 3 log partitions");

    Harm.flipBit(fileOf("result", "20161208"), 400);
    CommandResult export = exits(1, "export orders --ds 20161208");
    assertThat(export.out()).isEmpty();
    assertThat(export.err())
        .contains(
            "orders_result/ds=20161208",
            "has changed since it was written",
            "rollforward merge orders");
    assertThat(exits(3, "reconcile --ds 20161208").out()).contains("storage fail");
  }

  @Test
  void aStrictMergeRebuildsItsDamagedDayAtOnce() throws IOException {
    Harm.flipBit(fileOf("result", "20161207"), 400);

    assertThat(daysBuilt(ok("merge --through 20161207 --strict"))).containsExactly("20161207");
  }

  @Test
  void theOnlyLoadCannotBeAcceptedAsGoneButCanBeLoadedAgain() throws IOException {
    Files.delete(home.resolve("warehouse/orders_base/ds=20161205"));
    assertThat(exits(1, "acknowledge orders --through 20161205 --accept-loads --reason gone").err())
        .contains("a merge needs one");

    ok("load orders base.csv --ds 20161205");

    assertThat(ok("merge").out()).containsPattern("20161209 .* pass");
  }

  @Test
  void aDamagedLoadFreezesItsDaysUntilItIsLoadedAgain() throws IOException {
    Path file = fileOf("base", "20161205");
    Files.delete(file);

    assertThat(exits(3, "status").out())
        .contains("storage fail", file.getFileName() + " is missing", "--ds 20161205 --replace");
    assertThat(daysBuilt(ok("merge --through 20161208"))).containsExactly("20161208");
    assertThat(exits(1, "backfill orders --from 20161206").err()).contains("is missing");

    ok("load orders base.csv --ds 20161205 --replace");
    assertThat(daysBuilt(ok("merge --through 20161209"))).hasSize(4);
    ok("status");
  }

  @Test
  void aLoadThatWasRemovedByHandCanBeAcknowledged() throws IOException {
    write("wrong.csv", "oid,num,note", "9,9,wrong");
    ok("load orders wrong.csv --ds 20161206");
    Files.delete(home.resolve("warehouse/orders_base/ds=20161206"));
    assertThat(daysBuilt(exits(3, "merge --through 20161207"))).isEmpty();
    assertThat(exits(3, "status").out())
        .contains("it is missing", "acknowledge orders --through 20161206");

    ok("acknowledge orders --through 20161206 --reason unrelated");
    assertThat(daysBuilt(run("merge --through 20161207"))).isEmpty();
    ok("acknowledge orders --through 20161206 --accept-loads --reason mistake");

    ok("merge --through 20161207");
    assertThat(rows("20161207")).containsExactly("1,3,first", "2,7,second");
  }

  @Test
  void aRestoredFileEndsTheDamage() throws IOException {
    Path file = fileOf("log", "20161206");
    Harm.flipBit(file, 400);
    assertThat(exits(1, "check --data").out()).contains(file.getFileName().toString());
    assertThat(status().path("failed_days").findValuesAsText("ds")).containsExactly("20161206");

    Harm.flipBit(file, 400);

    assertThat(status().path("failed_days")).isEmpty();
    ok("backfill orders --from 20161206");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aDamagedLogStopsItsDayUntilItsChangesAreIngestedAgain(boolean losesManifest)
      throws IOException {
    ingestChanges(update(3, "08 10:00", "'OID':2,'NUM':8"));
    Path file = fileOf("log", "20161208");
    Files.write(file, new byte[] {1, 2, 3});
    if (losesManifest) {
      Files.delete(file.resolveSibling("_manifest.json"));
    }
    assertThat(exits(1, "merge --through 20161208").err())
        .contains("--from 20161208 --accept-shorter-log");

    ok("ingest more.jsonl");
    exits(1, "merge --through 20161208");
    ok("backfill orders --from 20161208 --accept-shorter-log");

    assertThat(rows("20161208")).containsExactly("1,3,first", "2,8,second");
    assertThat(home.resolve("warehouse/.damaged"))
        .isDirectoryRecursivelyContaining(kept -> kept.endsWith(file.getFileName()));
    ok("check --data");
  }

  @Test
  void laterChangesDoNotMakeUpForThoseThatARestoreLost() throws IOException {
    ingestChanges(update(3, "08 09:00", "'OID':2,'NUM':8"));
    Path backup = Harm.copy(home, folder.resolve("backup"));
    ingestChanges(update(4, "08 10:00", "'OID':2,'NOTE':'lost'"));
    run("status");
    Harm.restoreWarehouse(home, backup);
    ingestChanges(
        update(5, "08 11:00", "'OID':1,'NUM':4"), update(6, "08 12:00", "'OID':1,'NUM':5"));

    assertThat(exits(1, "merge --through 20161208").err())
        .contains("It lacks 1 record that ingest had stored");
    exits(3, "merge --through 20161208 --strict");
    exits(1, "check --data");
  }

  @Test
  void anAcceptedLossFailsItsDayUntilTheRecordsAreBack() throws IOException {
    Path backup = Harm.copy(home, folder.resolve("backup"));
    ingestChanges(update(3, "08 10:00", "'OID':2,'NUM':8"));
    Harm.restoreWarehouse(home, backup);

    assertThat(exits(3, "backfill orders --from 20161208 --accept-shorter-log").out())
        .contains("short-log fail");

    ok("ingest more.jsonl");
    assertThat(ok("merge").out()).containsPattern("20161209 .* pass");
    assertThat(rows("20161209")).containsExactly("1,3,first", "2,8,second");
    ok("check --data");
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void snapshotsAreNotRebuiltFromALogThatWasDroppedOrDamaged(boolean isDropped) throws IOException {
    if (isDropped) {
      write("rollforward.yaml", SETTINGS, "retention: {snapshots: 1d, logs: 1d}");
      ok("archive");
    } else {
      Harm.flipBit(fileOf("log", "20161206"), 400);
      exits(1, "check --data");
    }

    assertThat(exits(1, "backfill orders --from 20161206 --accept-shorter-log").err())
        .contains("has not been ingested again");

    assertThat(rows("20161206")).containsExactly("1,2,first", "2,7,second");
  }

  @Test
  void aLaterLoadDoesNotHideDamageFromTheDataCheck() throws IOException {
    Files.delete(home.resolve("warehouse/orders_log/ds=20161206"));
    assertThat(exits(1, "check --data").out()).contains("orders_log/ds=20161206");

    ok("load orders base.csv --ds 20161208");
    Harm.flipBit(fileOf("base", "20161205"), 400);
    assertThat(exits(1, "check --data").out())
        .contains("orders_log/ds=20161206", "orders_base/ds=20161205");

    ok("acknowledge orders --through 20161206 --reason unneeded");

    ok("check --data");
  }

  @Test
  void aLateChangeIsAppliedOnceAMissingLoadIsBack() throws IOException {
    Path link = home.resolve("warehouse/orders_base/ds=20161205");
    Path aside = Files.move(link, folder.resolve("aside"));
    ingestChanges(update(0, "06 09:00", "'OID':2,'NUM':0"));
    exits(3, "merge --through 20161207");
    Files.move(aside, link);

    ok("merge");

    assertThat(rows("20161209")).containsExactly("1,3,first", "2,0,second");
    ok("status");
  }

  @Test
  void daysAfterALoadThatTheLedgerDoesNotKnowDoNotPass() throws IOException {
    Path backup = Harm.copy(home, folder.resolve("backup"));
    ok("load orders base.csv --ds 20161205 --replace --until 2016-12-06T01:00:00");
    Files.copy(backup.resolve("ledger.db"), Harm.loseLedger(home));

    assertThat(run("merge").out()).containsPattern("20161209 .* warn");

    assertThat(home.resolve("warehouse/.marks/orders")).isDirectoryContaining("glob:**until*");
  }

  @Test
  void retentionDropsNothingWhileItsStartingPointIsDamaged() throws IOException {
    write("rollforward.yaml", SETTINGS, "retention: {snapshots: 1d, logs: 1d}");
    Harm.flipBit(fileOf("result", "20161206"), 400);

    assertThat(ok("archive").err()).contains("orders_result/ds=20161206 is damaged");

    ok("merge --through 20161207");
    assertThat(ok("archive").out()).contains("the logs of 20161206");
  }

  @Test
  void retentionKeepsWhatADayNeedsOnceItsLogIsMended() throws IOException {
    write("rollforward.yaml", SETTINGS, "retention: {snapshots: 1d, logs: 1d}");
    Path log = fileOf("log", "20161207");
    byte[] backup = Files.readAllBytes(log);
    Harm.flipBit(log, 400);
    exits(1, "check --data");

    assertThat(ok("archive").err()).contains("orders_log/ds=20161207 is damaged");

    Files.write(log, backup);
    ingestChanges(update(9, "07 23:00", "'OID':2,'NUM':0"));
    assertThat(ok("merge --through 20161207").out()).containsPattern("20161207 .* pass");
    assertThat(rows("20161207")).contains("2,0,second");
  }

  @Test
  void retentionGoesOnWhenDamageIsAcknowledged() throws IOException {
    write("rollforward.yaml", SETTINGS, "retention: {snapshots: 1d, logs: 1d}");
    Harm.flipBit(fileOf("log", "20161207"), 400);
    exits(1, "check --data");

    ok("acknowledge orders --through 20161207 --reason unneeded");

    assertThat(ok("archive").out()).contains("the logs of 20161206");
  }

  @Test
  void aDumpsEndOutlivesTheLedger() throws IOException {
    write("dump.csv", "oid,num,note", "1,3,first", "3,3,new");
    ok("load orders dump.csv --ds 20161208 --until 2016-12-09T11:00:00");
    ingestChanges(changeOn("I", 3, "09", "", "'OID':3,'NUM':3,'NOTE':'new'"));
    Harm.loseLedger(home);

    assertThat(ok("merge").out()).containsPattern("20161209 .* pass");
  }

  @Test
  void aChangeForADroppedDayIsReportedAfterTheLedgerIsLost() throws IOException {
    write("rollforward.yaml", SETTINGS, "retention: {snapshots: 1d, logs: 1d}");
    ok("archive");
    Harm.loseLedger(home);
    ingestChanges(update(0, "06 09:00", "'OID':2,'NUM':0"));

    assertThat(run("merge --through 20161207").out()).contains("carried-over warn", "20161206");

    assertThat(rows("20161207")).containsExactly("1,3,first", "2,7,second");
    assertThat(ok("rejects list").out()).contains("came too late");
  }

  @Test
  void laterDaysStayFreshOnlyIfABackfillChangesNoRow() throws IOException {
    ingestChanges(update(1, "06 10:00", "'OID':1,'NUM':2"));
    ok("backfill orders --from 20161206 --through 20161206");
    assertThat(status().path("stale_days")).isEmpty();

    ingestChanges(update(0, "06 09:00", "'OID':2,'NOTE':'late'"));
    ok("backfill orders --from 20161206 --through 20161206");
    assertThat(status().path("stale_days").toString()).isEqualTo("[\"20161207\"]");
  }

  private Path fileOf(String table, String day) throws IOException {
    try (Stream<Path> files =
        Files.list(home.resolve("warehouse/orders_" + table + "/ds=" + day))) {
      return files.filter(file -> file.toString().endsWith(".parquet")).findFirst().orElseThrow();
    }
  }
}
