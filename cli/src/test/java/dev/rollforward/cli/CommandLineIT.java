package dev.rollforward.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineIT extends CommandFixture {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "demo",
        "init",
        "load",
        "ingest",
        "merge",
        "backfill",
        "reconcile",
        "history",
        "export",
        "status",
        "check",
        "sql",
        "rejects",
        "rejects list",
        "rejects retry",
        "rejects dismiss"
      })
  void everyCommandsHelpHasAnExample(String command) {
    assertThat(ok(command + " --help").out()).contains("Examples:\n  rollforward " + command);
  }

  @Test
  void theVersionIsTheBuilds() {
    assertThat(ok("--version").out()).matches("rollforward \\d+\\.\\d+\\.\\d+\n");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2 | merg                                               | merge
          2 | exprot status                                      | rollforward export
          2 | merge ordres                                       | Its tables are: orders
          2 | merge --through 20161306                           | 2016-12-06
          2 | merge --through 20261206                           | Today is 20161210
          2 | load orders --ds 20161205                          | --empty
          2 | load orders base.csv --ds 20161205 --until noon    | --until
          2 | load orders base.csv --ds 20161205 --encoding GBKK | GB18030
          2 | backfill orders --from 20161207 --through 20161206 | earlier
          2 | export orders --ds 20161205 --format xml           | PARQUET
          2 | ingest                                             | add sources
          2 | rejects                                            | dismiss
          1 | load orders none.csv --ds 20161205                 | no such file
          1 | ingest base.csv                                    | rollforward load
          1 | merge                                              | rollforward load orders FILE
          """)
  void aFailureSaysWhatToDoOnStandardError(int status, String command, String help) {
    CommandResult result = exits(status, command);

    assertThat(result.out()).isEmpty();
    assertThat(result.err()).contains(help).doesNotContain("\tat ", "Exception");
  }

  @Test
  void verboseAddsTheStackTrace() {
    assertThat(exits(1, "merge --verbose").err()).contains("\tat dev.rollforward");
  }

  @Test
  void progressShowsOnlyOnATerminal() {
    ok("load orders base.csv --ds 20161205");
    assertThat(ok("merge --through 20161206").err()).startsWith("Report: ").hasLineCount(1);

    terminal = true;
    assertThat(ok("merge --through 20161208").err())
        .contains("Merging orders for 20161208 (day 2 of 2)\r\u001b[K");
  }

  @Test
  void sqlStartsFromWhatTheDayWouldBeBuiltOn() throws IOException {
    ok("load orders base.csv --ds 20161205");
    write(
        "changes.jsonl",
        update(1, "06 10:00", "'OID':1,'NUM':2"),
        update(2, "07 10:00", "'OID':1,'NUM':3"));
    ok("ingest changes.jsonl");
    ok("merge --through 20161206");

    assertThat(ok("sql orders --ds 20161206").out().lines())
        .hasSizeLessThan(200)
        .anyMatch(line -> line.contains("orders_log/ds=20161206/*."));
    assertThat(ok("sql orders --ds 20161208").out())
        .contains("snapshot of 20161207. Merge that day first");
    assertThat(ok("sql orders --ds 20161206 --dialect maxcompute").out())
        .contains(
            "INSERT OVERWRITE TABLE orders_result PARTITION (ds = '20161206')",
            "orders_base WHERE ds = '20161205'");
    assertThat(ok("sql orders --ds 20161207").out())
        .contains("COPY (", "orders_result WHERE ds = '20161206'")
        .doesNotContain("orders_base");
  }

  @Test
  void theLiveCheckPassesOnTheEmbeddedWarehouseAndLeavesNothing() {
    assertThat(ok("check --live").out())
        .contains("warn  orders_base", "pass  live: a truncate")
        .doesNotContain("fail");

    assertThat(folder.resolve("data/warehouse"))
        .isDirectoryNotContaining("glob:**/rollforward_check_*");
  }

  @Test
  void theDemoEndsOnTheSourcesRowsAndOverwritesNothing() {
    String out = ok("demo --folder new.demo").out();

    assertThat(out)
        .contains("continuity fail", "a change is missing before this", "What to try next");
    assertThat(out.substring(out.indexOf("4. The lost change")))
        .contains("redone: its log changed", "the snapshot equals the dump")
        .doesNotContainIgnoringCase("fail");
    assertThat(exits(1, "demo --folder new.demo").err()).contains("not empty");
  }
}
