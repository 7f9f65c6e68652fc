package dev.rollforward.cli;

import static dev.rollforward.cli.Release.change;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.time.Clock;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Tables that release 0.1.0 wrote or adopted on MaxCompute open as they were left. */
class ReleasedMaxComputeTablesIT extends MaxComputeFixture {
  @BeforeEach
  void restore() throws Exception {
    Release.unpack("maxcompute.tar.gz", folder);
    SERVICE.restore(Release.text("maxcompute.json"));
    environment = Map.of("MAXCOMPUTE", SERVICE.endpoint());
  }

  @Test
  void theyShowWhatTheReleaseShowedAndOnlyMarksAreAdded() throws Exception {
    String ledger = Release.sqliteLedgerIn(folder);
    List<String> findings = Release.findings(ledger);

    Release.assertPrintsTheSame(this, "maxcompute.txt", "status");
    assertThat(statementsWith("")).isEmpty();
    ok("merge");
    ok("merge");
    assertThat(statementsWith(""))
        .satisfiesExactly(
            sql -> assertThat(sql).startsWith("CREATE TABLE IF NOT EXISTS items_marks"),
            sql -> assertThat(sql).contains("items_marks ADD", "load-20161207-until-1481130000"));
    assertThat(Release.findings(ledger)).isEqualTo(findings);

    Release.assertPrintsTheSame(this, "maxcompute.txt", "export");
    ObjectMapper json = new ObjectMapper();
    assertThat(json.readTree(SERVICE.backup()))
        .filteredOn(table -> !table.path("name").asText().equals("items_marks"))
        .containsExactlyElementsOf(json.readTree(Release.text("maxcompute.json")));
  }

  @Test
  void aNewDayIsMerged() throws Exception {
    clock = Clock.fixed(Release.shanghai("11 01:30"), ZoneOffset.UTC);
    write("new.jsonl", change("SHOP.ITEMS U 10 02:00 3", "'after':{'ID':1,'CODE':'A','NUM':8}"));
    ok("ingest new.jsonl");

    assertThat(ok("merge items").out())
        .containsPattern("20161210 +0 +1 +0 +0 +3  pass")
        .doesNotContain("20161208", "20161209");
    assertThat(ok("export items --ds 20161210").out().lines().skip(1))
        .containsExactlyInAnyOrder(
            "1,A,-128,32767,8,12.50,0.1,1.0E100,true,\"茶, 😀\",AP8Q,1988-07-01,1988-07-01"
                + " 12:00:00.000141",
            "2,B,,,,,NaN,,,\"\",,,",
            "9,Z,,,9,,,,,,,,");
  }
}
