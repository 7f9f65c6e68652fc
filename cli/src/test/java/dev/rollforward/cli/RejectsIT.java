package dev.rollforward.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RejectsIT extends CommandFixture {
  private final String tooLarge = update(2, "07 10:00", "'OID':1,'NUM':5000000000");

  @BeforeEach
  void load() {
    ok("load orders base.csv --ds 20161205");
  }

  @Test
  void aRejectFailsItsOwnDayUntilARetryStoresIt() throws IOException {
    write("a.jsonl", update(1, "06 10:00", "'OID':1,'NUM':2"), tooLarge);
    exits(3, "ingest a.jsonl");
    exits(3, "ingest a.jsonl");
    exits(3, "merge");
    assertThat(failedDays()).containsExactly("20161207");
    assertThat(ok("rejects list").out())
        .containsOnlyOnce("a.jsonl, line 2")
        .contains("num (int): '5000000000'");
    assertThat(ok("rejects list --raw").out()).isEqualTo(tooLarge + "\n");
    exits(3, "rejects retry");

    write("rollforward.yaml", SETTINGS.replace("num: int", "num: bigint"));
    ok("rejects retry");
    ok("merge");

    assertThat(rows("20161207")).contains("1,5000000000,first");
    assertThat(ok("rejects list").out()).isEmpty();
  }

  @Test
  void aRejectThatComesAfterTheMergeStillFailsItsDay() throws IOException {
    ok("merge");
    write("a.jsonl", tooLarge);
    exits(3, "ingest a.jsonl");

    assertThat(failedDays()).containsExactly("20161207");
    assertThat(exits(3, "merge").out()).contains("now fail for 20161207");

    ok("rejects dismiss 1");
    assertThat(failedDays()).isEmpty();
    assertThat(ok("merge").out()).contains("now pass for 20161207");
    assertThat(ok("rejects list --dismissed --json").out()).contains("5000000000");
  }

  @Test
  void anUnreadableRecordMayBelongToAnyDayUpToItsArrival() throws IOException {
    write("a.jsonl", "{\"table\":\"OGG_\u001b[2J");
    exits(3, "ingest a.jsonl");
    clock = Clock.offset(clock, Duration.ofDays(3));

    assertThat(daysBuilt(exits(3, "merge"))).endsWith("20161212");
    assertThat(failedDays())
        .containsExactly("20161206", "20161207", "20161208", "20161209", "20161210");
    assertThat(ok("rejects list").out()).contains("\\u001b[2J").doesNotContain("\u001b");
    exits(2, "rejects dismiss 1 99");
    assertThat(status().path("open_rejects").asInt()).isEqualTo(1);
  }

  @Test
  void aTableThatNamesNoSchemaNeverTakesTwo() throws IOException {
    write("rollforward.yaml", SETTINGS.replace("OGG_TEST.", ""));
    write("a.jsonl", update(1, "06 10:00", "'OID':1,'NUM':2"));
    write("b.jsonl", update(2, "06 10:00", "'OID':1,'NUM':3").replace("OGG_TEST", "ARCHIVE"));
    ok("ingest a.jsonl");

    assertThat(exits(3, "ingest b.jsonl").err())
        .contains("already holds changes of the schema ogg_test");
    exits(3, "rejects retry");
    write("rollforward.yaml", SETTINGS);
    assertThat(ok("rejects retry").err()).contains("Skipped 1 record of ARCHIVE.ORDERS");
    ok("merge");
    assertThat(rows("20161206")).contains("1,2,first");
  }

  private List<String> failedDays() throws IOException {
    return status().path("failed_days").findValuesAsText("ds");
  }
}
