package dev.rollforward.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A failure is carried forward until its rows are replaced or it is closed. */
class VerdictsIT extends CommandFixture {
  /** The update that set the note to "paid" is lost. */
  @BeforeEach
  void failOneDay() throws IOException {
    ok("load orders base.csv --ds 20161205");
    ingestChanges(changeOn("U", 10, "06", "'OID':1,'NUM':1,'NOTE':'paid'", "'OID':1,'NUM':2"));
    exits(3, "merge --through 20161206");
  }

  @Test
  void theDoubtFollowsItsRowUntilEveryColumnIsSentAgain() throws IOException {
    ingestChanges(
        changeOn("U", 20, "07", "'OID':1", "'OID':5"),
        changeOn("I", 21, "07", "", "'OID':1,'NUM':0,'NOTE':'other'"),
        changeOn("U", 30, "08", "'OID':5", "'OID':5,'NUM':3"),
        changeOn("U", 40, "09", "'OID':5", "'OID':5,'NUM':4,'NOTE':null"));

    assertThat(verdicts(ok("merge"))).containsExactly("warn", "warn", "pass");

    assertThat(ok("reconcile --ds 20161208").out())
        .contains("carried-over warn", "oid=5: in doubt since 20161206")
        .doesNotContain("oid=1");
    assertThat(ok("export orders --ds 20161208").err()).contains("the failure of 20161206");
    assertThat(ok("export orders --ds 20161209").err()).isEmpty();
    exits(3, "status");
  }

  @ParameterizedTest
  @ValueSource(strings = {"D", "T"})
  void aDeleteOrATruncateEndsTheDoubt(String operation) throws IOException {
    ingestChanges(changeOn(operation, 30, "08", operation.equals("D") ? "'OID':1" : "", ""));

    assertThat(verdicts(ok("merge"))).containsExactly("warn", "pass", "pass");
  }

  @Test
  void aFailureThatNamesNoRowOutlastsEveryChange() throws IOException {
    write("bad.jsonl", update(11, "06 11:00", "'OID':2,'NUM':'x'"));
    exits(3, "ingest bad.jsonl");
    ingestChanges(changeOn("D", 20, "07", "'OID':1", ""));

    assertThat(run("merge").out())
        .containsPattern("20161209 .* warn")
        .contains("Not all of the keys are known");
  }

  @Test
  void theLostChangeMendsTheDayAndAllAfterIt() throws IOException {
    ok("merge");
    ingestChanges(update(9, "06 09:00", "'OID':1,'NOTE':'paid'"));

    assertThat(verdicts(ok("merge"))).containsExactly("pass", "pass", "pass", "pass");
    ok("status");
  }

  @ParameterizedTest
  @ValueSource(strings = {"20161206", "20161208"})
  void aLoadClosesTheFailure(String day) throws IOException {
    ok("load orders base.csv --ds " + day);
    assertThat(status().path("failed_days")).isEmpty();

    assertThat(verdicts(ok("merge"))).endsWith("pass");
    ok("status");
  }

  @Test
  void theDaysBeforeALaterLoadStillWarn() {
    ok("load orders base.csv --ds 20161208");
    ok("merge");

    assertThat(exits(3, "reconcile --ds 20161206").out())
        .contains("Closed by the load of 20161208");
    assertThat(ok("reconcile --ds 20161207").out()).contains("carried-over warn");
  }

  @Test
  void anAcknowledgementHoldsUntilTheDayFailsInAnotherWay() throws IOException {
    ok("merge");
    environment = Map.of("SUDO_USER", "ops");
    assertThat(ok("acknowledge orders --through 20161207 --reason <gone>").out())
        .contains("closed the failures of 20161206.");

    assertThat(ok("status --prometheus").out()).contains("failed_days{table=\"orders\"} 0");
    assertThat(exits(3, "reconcile --ds 20161206").out())
        .contains("Closed by ops's acknowledgement at 2016-12-10T01:30+08:00: <gone>");
    assertThat(verdicts(ok("backfill orders --from 20161206")))
        .containsExactly("fail", "pass", "pass", "pass");
    ok("merge --through 20161206 --strict");

    ingestChanges(changeOn("D", 11, "06", "'OID':9", ""));
    assertThat(verdicts(exits(3, "merge"))).containsExactly("fail", "warn", "warn", "warn");
    exits(3, "status");
  }

  @Test
  void anOpenFailureOfAFrozenDayOutlivesTheLedger() throws IOException {
    write("rollforward.yaml", SETTINGS, "retention: {snapshots: 1d, logs: 1d}");
    ok("merge");
    ok("archive");
    Harm.loseLedger(folder.resolve("data"));

    assertThat(verdicts(ok("merge"))).containsExactly("warn");
    exits(3, "status");
  }

  @Test
  void anotherRejectOpensAnAcknowledgedDay() throws IOException {
    write("bad.jsonl", update(20, "07 11:00", "'OID':2,'NUM':'x'"));
    exits(3, "ingest bad.jsonl");
    exits(3, "merge");
    ok("acknowledge orders --through 20161207 --reason known");
    ok("rejects dismiss");
    write("bad.jsonl", update(21, "07 11:00", "'OID':2,'NUM':'y'"));
    exits(3, "ingest bad.jsonl");

    exits(3, "merge --through 20161207 --strict");
  }

  @ParameterizedTest
  @ValueSource(strings = {"20161205", "20161207"})
  void aDifferenceFromADumpOutlastsARebuild(String day) throws IOException {
    ok("acknowledge orders --through 20161206 --reason known");
    ok("merge");
    write("dump.csv", "oid,num,note", "1,2,first", "2,0,second");
    exits(3, "reconcile orders --against dump.csv --ds " + day);

    assertThat(verdicts(run("backfill orders --from 20161206"))).endsWith("warn");
  }

  @Test
  void strictGivesTheSameAnswerEveryTime() {
    assertThat(exits(3, "merge --through 20161206 --strict").err())
        .contains("20161206 is not ready: it has an open failure");
    exits(3, "merge --through 20161206 --strict");
    ok("merge --through 20161206");
  }

  @Test
  void aStaleDayThatCannotBeRebuiltIsClosedByALaterLoad() throws IOException {
    // The ids of this day contradict its commit times.
    ingestChanges(update(9, "06 23:00", "'OID':2,'NUM':1"));
    exits(1, "merge");
    ok("load orders base.csv --ds 20161208");

    exits(3, "merge");

    ok("merge --strict");
    ok("status");
  }

  private static List<String> verdicts(CommandResult merge) {
    return Pattern.compile("(?m)^orders +\\d{8}[ \\d]+([a-z-]+)")
        .matcher(merge.out())
        .results()
        .map(line -> line.group(1))
        .toList();
  }
}
