package dev.rollforward.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.time.Clock;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ReconcileIT extends CommandFixture {
  private static final String PAID =
      change(1, "06 10:00", "'OID':1,'NOTE':'first'", "'OID':1,'NOTE':'已付'");
  private static final String MOVED =
      change(2, "07 10:00", "'OID':1,'NOTE':'已付'", "'OID':9,'NUM':5");

  @BeforeEach
  void load() {
    ok("load orders base.csv --ds 20161205");
  }

  @Test
  void aLostChangeIsNamedUntilItArrives() throws IOException {
    ingest(MOVED);
    assertThat(exits(3, "merge --through 20161207").err()).contains("Report: ", "-fail-");

    JsonNode day = report(3, "--ds 20161207");
    assertThat(check(day, "continuity").at("/samples/0/differences/0").toString())
        .isEqualTo("{\"column\":\"note\",\"expected\":\"已付\",\"found\":\"first\"}");
    assertThat(day.path("next_command").asText())
        .isEqualTo("rollforward history orders oid=1 --ds 20161207");
    assertThat(ok("history orders oid=9").out())
        .contains(
            "load of 20161205: oid=1",
            "key change: oid 1 -> 9, num 1 -> 5",
            "! note was '已付' at the source");

    ingest(PAID);
    assertThat(check(report(3, "--ds 20161207"), "merge").path("summary").asText())
        .contains("stale");
    ok("merge --through 20161207");
    assertThat(report(0, "--ds 20161207").path("verdict").asText()).isEqualTo("pass");
    assertThat(ok("history orders OID=9").out())
        .contains("note 'first' -> '已付'")
        .doesNotContain("!");
  }

  @Test
  void continuityCanBeTurnedOff() throws IOException {
    write("rollforward.yaml", SETTINGS + "    continuity: false");
    ingest(MOVED);
    ok("merge --through 20161207");

    assertThat(check(report(0, "--ds 20161207"), "continuity").path("status").asText())
        .isEqualTo("not-checked");
  }

  @Test
  void aDumpIsComparedByColumnAndTheResultStaysWithTheDay() throws IOException {
    ingest(PAID);
    ok("merge --through 20161206");
    write("other.csv", "note,oid,num", "\"\",1,1", "new,3,3");

    JsonNode compared = check(report(3, "--ds 20161206 --against other.csv"), "source-rows");

    assertThat(compared.path("summary").asText())
        .startsWith(
            "rows that the snapshot lacks: 1; rows that only the snapshot has: 1; rows that differ:"
                + " 1 (note in 1)");
    assertThat(compared.path("samples").findValuesAsText("oid")).containsExactly("1", "2", "3");
    assertThat(status().path("verdict").asText()).isEqualTo("fail");
    write("same.csv", "oid,num,note", "2,7,second", "1,1,已付");
    report(0, "--ds 20161206 --against same.csv");
    assertThat(status().path("verdict").asText()).isEqualTo("pass");
    assertThat(report(0, "--ds 20161205 --against base.csv").path("verdict").asText())
        .isEqualTo("pass");
  }

  @Test
  void aDayKeepsItsFailureAfterItsStatisticsHaveExpired() throws IOException {
    ingest(PAID);
    ok("merge --through 20161206");
    writeStatisticsOfTwoUpdates();
    report(3, "--ds 20161206 --stats extract.txt");

    clock = Clock.offset(clock, Duration.ofDays(800));
    ok("merge --through 20161206");
    assertThat(check(status(), "source-counts").path("status").asText()).isEqualTo("fail");
    exits(3, "backfill orders --from 20161206");

    ingest(update(5, "06 11:00", "'OID':2,'NUM':8"));
    ok("merge --through 20161206");
    assertThat(check(status(), "source-counts").path("summary").asText())
        .contains("no longer kept");
  }

  private void writeStatisticsOfTwoUpdates() throws IOException {
    write(
        "extract.txt",
        "Sending STATS request to EXTRACT EX1 ...",
        "Start of Statistics at 2016-12-06 23:59:59.",
        "Extracting from OGG_TEST.ORDERS to OGG_TEST.ORDERS:",
        "*** Daily statistics since 2016-12-06 00:00:00 ***",
        "  Total inserts 0.00",
        "  Total updates 2.00",
        "  Total deletes 0.00",
        "  Total discards 0.00",
        "  Total operations 2.00",
        "End of Statistics.");
  }

  @Test
  void statisticsThatComeAfterTheMergeAreKeptAndRechecked() throws IOException {
    ingest(PAID);
    ok("merge --through 20161206");
    writeStatisticsOfTwoUpdates();

    assertThat(check(report(3, "--ds 20161206 --stats extract.txt"), "source-counts").toString())
        .contains("EX1");
    assertThat(status().path("verdict").asText()).isEqualTo("fail");

    ingest(update(5, "06 11:00", "'OID':2,'NUM':8"));
    ok("merge --through 20161206");
    assertThat(check(status(), "source-counts").path("status").asText()).isEqualTo("pass");
  }

  @Test
  void aReportWaitsWhileTheMailServerIsDownAndFailsNoMerge() throws Exception {
    int port;
    try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      port = free.getLocalPort();
    }
    assertThat(exits(2, "merge --mail").err()).contains("no mail section");
    write(
        "rollforward.yaml",
        SETTINGS
            + "mail: {host: 127.0.0.1, port: "
            + port
            + ", security: none, from: a@example.com, to: [b@example.com]}");
    ok("merge --through 20161206 --mail");
    exits(1, "reconcile --ds 20161206 --mail");

    GreenMail server = new GreenMail(new ServerSetup(port, "127.0.0.1", ServerSetup.PROTOCOL_SMTP));
    server.start();
    try {
      ok("merge --through 20161206");
      assertThat(server.getReceivedMessages()).hasSize(2);
      assertThat(server.getReceivedMessages()[0].getSubject()).contains("PASS");
    } finally {
      server.stop();
    }
  }

  @Test
  void whatCannotBeDoneSaysWhatToDo() {
    assertThat(exits(1, "reconcile --ds 20161207").err())
        .contains("merge orders --through 20161207");
    assertThat(exits(1, "reconcile --ds 20161205 --against absent.csv").err())
        .contains("absent.csv");
    assertThat(exits(2, "history orders num=1").err()).contains("oid=VALUE");
    assertThat(exits(2, "history orders oid=1';--").err()).contains("oid (bigint)");
    assertThat(ok("history orders oid=").out()).contains("oid=NULL", "no such row");
  }

  @Test
  void historyAsJsonHasBothImagesAndTheRow() throws IOException {
    ingest(PAID, MOVED);
    ok("merge --through 20161207");

    JsonNode history = new ObjectMapper().readTree(ok("history orders oid=9 --json").out());

    assertThat(history.findValuesAsText("operation")).containsExactly("update", "key change");
    assertThat(history.at("/changes/1/after").toString())
        .isEqualTo("{\"oid\":\"9\",\"num\":\"5\"}");
    assertThat(history.at("/snapshot/row/note").asText()).isEqualTo("已付");
  }

  private void ingest(String... changes) throws IOException {
    write("changes.jsonl", changes);
    ok("ingest changes.jsonl");
  }

  private JsonNode report(int status, String options) throws IOException {
    return new ObjectMapper()
        .readTree(exits(status, "reconcile --json " + options).out())
        .at("/tables/0");
  }

  private static JsonNode check(JsonNode day, String name) {
    return day.path("checks")
        .valueStream()
        .filter(check -> check.path("name").asText().equals(name))
        .findFirst()
        .orElseThrow();
  }

  private static String change(int position, String time, String before, String after) {
    return update(position, time, after)
        .replace("\"after\"", "\"before\":{" + before.replace('\'', '"') + "},\"after\"");
  }
}
