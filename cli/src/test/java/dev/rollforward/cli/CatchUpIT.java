package dev.rollforward.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.rollforward.ledger.Lease;
import dev.rollforward.ledger.Ledger;
import dev.rollforward.ledger.LedgerAddress;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class CatchUpIT extends CommandFixture {
  @BeforeEach
  void loadAndIngest() throws IOException {
    write(
        "changes.jsonl",
        update(10, "06 10:00", "'OID':1,'NUM':2"),
        update(30, "08 10:00", "'OID':2,'NUM':8"));
    ok("load orders base.csv --ds 20161205");
    ok("ingest changes.jsonl");
  }

  @Test
  void aMergeEndsYesterdayAndARerunBuildsNothing() throws IOException {
    assertThat(daysBuilt(ok("merge")))
        .containsExactly("20161206", "20161207", "20161208", "20161209");
    assertThat(daysBuilt(ok("merge"))).isEmpty();

    assertThat(rows("20161207")).containsExactly("1,2,first", "2,7,second");
    assertThat(rows("2016-12-09")).containsExactly("1,2,first", "2,8,second");
    assertThat(status().toString())
        .contains("\"newest_day\":\"20161209\",\"lag_days\":0,\"verdict\":\"pass\"");
  }

  @Test
  void aLateChangeMakesItsDayAndTheLaterOnesStale() throws IOException {
    ok("merge");
    write("late.jsonl", update(20, "07 10:00", "'OID':2,'NOTE':'late'"));
    ok("ingest late.jsonl");

    assertThat(status().path("stale_days"))
        .map(JsonNode::asText)
        .containsExactly("20161207", "20161208", "20161209");
    assertThat(ok("export orders --ds 20161209").err()).contains("stale");
    assertThat(ok("merge --through 20161207").err()).contains("still stale: 20161208 to 20161209");
    assertThat(daysBuilt(ok("merge"))).containsExactly("20161208", "20161209");
    assertThat(rows("20161209")).contains("2,8,late");
  }

  @Test
  void aLateChangeWithAWildTimeMakesTheDayOfItsIdStale() throws IOException {
    write("more.jsonl", update(12, "06 11:00", "'OID':1,'NUM':3"));
    ok("ingest more.jsonl");
    ok("merge");
    write("wild.jsonl", update(11, "06 10:30", "'OID':2,'NUM':0").replace("2016", "1970"));
    ok("ingest wild.jsonl");

    assertThat(exits(1, "merge").err()).contains("for 20161206", "1970-12-06");
  }

  @Test
  void aReplacedLoadIsCarriedForward() throws IOException {
    ok("merge --through 20161207");
    write("fixed.csv", "oid,num,note", "1,1,fixed");

    assertThat(exits(1, "load orders fixed.csv --ds 20161205").err()).contains("--replace");
    ok("load orders fixed.csv --ds 20161205 --replace");

    assertThat(daysBuilt(ok("merge --through 20161207"))).containsExactly("20161206", "20161207");
    assertThat(rows("20161207")).containsExactly("1,2,fixed");
  }

  @Test
  void aLaterLoadStartsAgainAndShieldsTheDaysAfterIt() throws IOException {
    ok("merge");
    write("fresh.csv", "oid,num,note", "2,0,fresh");
    ok("load orders fresh.csv --ds 20161207");

    assertThat(daysBuilt(ok("merge"))).containsExactly("20161207", "20161208", "20161209");
    assertThat(rows("20161206")).containsExactly("1,2,first", "2,7,second");
    assertThat(rows("20161207")).containsExactly("2,0,fresh");
    assertThat(rows("20161208")).containsExactly("2,8,fresh");
    assertThat(ok("backfill orders --from 20161207 --through 20161207").out())
        .contains("not-checked");
    assertThat(ok("sql orders --ds 20161207").out())
        .contains("has a load")
        .doesNotContain("SELECT");

    write(
        "late.jsonl",
        update(11, "06 11:00", "'OID':2,'NOTE':'a'"),
        update(12, "07 11:00", "'OID':2,'NOTE':'b'"));
    ok("ingest late.jsonl");
    assertThat(daysBuilt(ok("merge"))).containsExactly("20161206");
  }

  @Test
  void aLaterLoadGetsPastADayThatCannotBeMerged() throws IOException {
    write("reset.jsonl", update(1, "06 20:00", "'OID':1,'NUM':3"));
    ok("ingest reset.jsonl");
    assertThat(exits(1, "merge").err()).contains("position-resets");
    assertThat(status().path("last_run").path("outcome").asText()).isEqualTo("failed");

    ok("load orders base.csv --ds 20161207");

    assertThat(daysBuilt(exits(3, "merge"))).containsExactly("20161207", "20161208", "20161209");
    exits(1, "export orders --ds 20161206");
  }

  @Test
  void onlySettingsThatDecideRowsMakeDaysStale() throws IOException {
    ok("merge");
    write(
        "rollforward.yaml",
        SETTINGS + "max-clock-skew: 5h\nposition-resets: ['2016-12-09 08:00:00']");
    assertThat(daysBuilt(ok("merge"))).containsExactly("20161209");

    write("rollforward.yaml", SETTINGS + "source-timezone: America/Los_Angeles");
    assertThat(daysBuilt(ok("merge"))).hasSize(4);
    assertThat(rows("20161206")).contains("1,1,first");
    assertThat(rows("20161207")).contains("1,2,first");
  }

  @Test
  void aBackfillRebuildsThroughTheNewestDayAndADryRunOnlyTells() throws IOException {
    ok("merge --through 20161208");
    JsonNode before = status();

    assertThat(daysBuilt(ok("backfill orders --from 20161207 --dry-run")))
        .containsExactly("20161207", "20161208");
    assertThat(status()).isEqualTo(before);
    assertThat(daysBuilt(ok("backfill orders --from 20161207")))
        .containsExactly("20161207", "20161208");
    assertThat(exits(1, "backfill orders --from 20161201").err())
        .contains("first load is that of 20161205");
  }

  @Test
  void aLostLedgerOrSnapshotIsRebuiltFromTheWarehouse() throws IOException {
    ok("merge");
    Files.delete(folder.resolve("data/warehouse/orders_result/ds=20161208"));
    assertThat(daysBuilt(ok("merge"))).containsExactly("20161208", "20161209");

    Files.delete(folder.resolve("data/ledger.db"));
    assertThat(daysBuilt(ok("merge"))).hasSize(4);
    assertThat(rows("20161209")).containsExactly("1,2,first", "2,8,second");
  }

  @Test
  void aFailedCheckStaysWithItsDayAndHoldsNothingBack() throws IOException {
    write("orphan.jsonl", update(20, "07 10:00", "'OID':808,'NUM':1"));
    ok("ingest orphan.jsonl");

    assertThat(exits(3, "merge").out()).contains("oid=808: update of a missing row");
    assertThat(rows("20161209")).contains("808,1,");
    assertThat(exits(3, "status").out()).contains("fails a check for 20161207", "oid=808");
  }

  @Test
  void oneTablesFailureDoesNotHoldTheOthers() throws IOException {
    write(
        "rollforward.yaml",
        SETTINGS.replace("tables:\n", "tables:\n  lines: {key: id, columns: {id: int}}\n"));

    CommandResult merge = exits(1, "merge");

    assertThat(merge.err()).contains("Cannot merge lines", "rollforward load lines FILE");
    assertThat(daysBuilt(merge)).hasSize(4);
  }

  @Test
  void aHeldTableIsNotWrittenButCanBeReadAndFed() {
    try (Ledger ledger =
            Ledger.open(LedgerAddress.ofFile(folder.resolve("data/ledger.db")), clock);
        Lease lease = ledger.leases().take("orders", "backfill")) {
      assertThat(exits(1, "merge").err()).contains("a backfill holds it");
      exits(1, "load orders base.csv --ds 20161206");
      ok("ingest changes.jsonl");
      assertThat(rows("20161205")).hasSize(2);
      lease.confirm();
    }
  }

  @Test
  void aBusyTableDoesNotStopTheOthersFromStartingEmpty() throws IOException {
    write("rollforward.yaml", SETTINGS + "  lines: {key: id, columns: {id: int}}");
    write(
        "lines.jsonl",
        update(40, "09 10:00", "'ID':1").replace("ORDERS", "LINES").replace("\"U\"", "\"I\""));
    ok("ingest lines.jsonl");

    CommandResult merge = whileBusy(() -> exits(1, "merge --start-empty"));

    assertThat(merge.err())
        .contains("Cannot merge orders: a backfill holds it", "lines starts from no rows");
    assertThat(ok("export lines --ds 20161209").out().lines()).containsExactly("id", "1");
  }

  @Test
  void aBackfillOnABusyTableAcceptsNoLoss() throws IOException {
    ok("merge");
    loseTheLogOf("20161206");

    assertThat(
            whileBusy(() -> exits(1, "backfill orders --from 20161206 --accept-shorter-log")).err())
        .contains("Nothing was written");

    assertThat(daysBuilt(exits(3, "merge"))).isEmpty();
    assertThat(rows("20161209")).contains("1,2,first");
    assertThat(daysBuilt(exits(3, "backfill orders --from 20161206 --accept-shorter-log")))
        .hasSize(4);
    ok("acknowledge orders --through 20161206 --reason intended");
    assertThat(rows("20161209")).contains("1,1,first");
    assertThat(daysBuilt(ok("backfill orders --from 20161206"))).hasSize(4);
  }

  @Test
  void aBackfillThatIsRefusedAcceptsNoLoss() throws IOException {
    ok("merge");
    loseTheLogOf("20161208");
    assertThat(exits(1, "backfill orders --from 20161201 --accept-shorter-log").err())
        .contains("Nothing was written");
    write("reset.jsonl", update(1, "06 20:00", "'OID':1,'NUM':3"));
    ok("ingest reset.jsonl");
    assertThat(exits(1, "backfill orders --from 20161206 --accept-shorter-log").err())
        .contains("position-resets", "Nothing was written");

    assertThat(daysBuilt(run("merge"))).isEmpty();
    assertThat(rows("20161209")).contains("2,8,second");
    assertThat(exits(1, "backfill orders --from 20161208").err()).contains("--accept-shorter-log");
  }

  @Test
  void aBackfillAcceptsNoLossAfterItsLastDay() throws IOException {
    ok("merge");
    loseTheLogOf("20161208");

    assertThat(
            exits(1, "backfill orders --from 20161206 --through 20161206 --accept-shorter-log")
                .err())
        .contains("include those days");

    assertThat(daysBuilt(exits(3, "merge"))).isEmpty();
    assertThat(rows("20161209")).contains("2,8,second");
  }

  @Test
  void aBackfillSaysThatItHasAcceptedALossAndRejectsNoChangeThatItApplies() throws IOException {
    ok("merge");
    loseTheLogOf("20161208");
    write("late.jsonl", update(20, "07 10:00", "'OID':2,'NOTE':'late'"));
    ok("ingest late.jsonl");

    assertThat(exits(3, "backfill orders --from 20161208 --accept-shorter-log").err())
        .contains("accepted the log of 20161208 through 20161209");

    assertThat(rows("20161209")).contains("2,7,late");
    assertThat(status().path("open_rejects").asInt()).isZero();
  }

  @Test
  void aLogThatOnlyStatusHasSeenIsMissedWhenItIsGone() throws IOException {
    run("status");
    loseTheLogOf("20161208");

    assertThat(exits(1, "merge").err()).contains("the log holds less of that day");
  }

  @Test
  void commandsThatOnlyReadMakeNoRejectAndMarkNothingAsLost() throws Exception {
    write("rollforward.yaml", SETTINGS, "retention: {logs: 1d}");
    ok("merge");
    loseTheLogOf("20161208");
    write("late.jsonl", update(20, "07 10:00", "'OID':2,'NOTE':'too late'"));
    ok("ingest late.jsonl");
    List<String> everything =
        Stream.of("rejects", "log_surveys WHERE whole_survey IS NOT NULL", "days", "runs")
            .map(table -> "SELECT * FROM " + table)
            .toList();
    List<String> before = Release.select(Release.sqliteLedgerIn(folder), everything);

    assertThat(exits(3, "status").out())
        .contains("fails a check for 20161207", "the next merge will record a reject", "too late");
    assertThat(ok("export orders --ds 20161207").err()).contains("a check fails for 20161207");
    List.of(
            "sql orders --ds 20161209",
            "history orders oid=2",
            "archive --dry-run",
            "backfill orders --from 20161209 --dry-run")
        .forEach(this::ok);
    assertThat(Release.select(Release.sqliteLedgerIn(folder), everything)).isEqualTo(before);

    exits(3, "merge");
    assertThat(ok("rejects list").out()).contains("too late");
    assertThat(status().path("open_rejects").asInt()).isOne();
    ok("rejects dismiss");
    assertThat(status().path("failed_days").findValuesAsText("ds")).containsExactly("20161208");
  }

  private void loseTheLogOf(String day) throws IOException {
    Files.delete(folder.resolve("data/warehouse/orders_log/ds=" + day));
  }

  private CommandResult whileBusy(Supplier<CommandResult> command) {
    try (Ledger ledger =
            Ledger.open(LedgerAddress.ofFile(folder.resolve("data/ledger.db")), clock);
        Lease lease = ledger.leases().take("orders", "backfill")) {
      CommandResult result = command.get();
      lease.confirm();
      return result;
    }
  }

  @Test
  void untilExcusesWhatTheDumpAlreadyHeld() throws IOException {
    write(
        "insert.jsonl",
        update(1, "06 00:10", "'OID':2,'NUM':7,'NOTE':'second'").replace("\"U\"", "\"I\""));
    ok("ingest insert.jsonl");
    exits(3, "merge");

    ok("load orders base.csv --ds 20161205 --replace --until 2016-12-05T16:10:00Z");
    assertThat(daysBuilt(ok("merge"))).hasSize(4);
  }
}
