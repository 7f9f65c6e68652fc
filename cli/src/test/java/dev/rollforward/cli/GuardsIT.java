package dev.rollforward.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One table's trouble stays its own, and nothing private or guessed goes unnoticed. */
class GuardsIT extends CommandFixture {
  private static final String WITH_STOCK =
      SETTINGS
          + "  stock: {source-table: OGG_TEST.STOCK, key: [oid], columns: {oid: bigint, num:"
          + " int}}\n";
  private static final String WITH_BINARY = SETTINGS.replace("note: string", "note: binary");

  @Test
  void theRecordsOfATableThatNoLongerFitsWaitWhileTheOthersGoOn() throws IOException {
    write("rollforward.yaml", WITH_STOCK);
    ok("load orders base.csv --ds 20161208");
    ok("load stock --empty --ds 20161208");
    write("rollforward.yaml", WITH_STOCK.replace("num: int}", "num: tinyint}"));
    String insert = changeOn("I", 1, "09", "", "'OID':3,'NUM':300");
    write("both.jsonl", insert.replace("ORDERS", "STOCK"), insert);

    assertThat(exits(3, "ingest both.jsonl").err()).contains("it waits for its table", "tinyint");
    exits(3, "rejects retry");
    assertThat(daysBuilt(exits(1, "merge"))).containsExactly("20161209");
    assertThat(exits(1, "status --prometheus").out())
        .contains("unreadable{table=\"stock\"} 1", "failed_days{table=\"orders\"} 0")
        .doesNotContain("failed_days{table=\"stock\"}");

    write("rollforward.yaml", WITH_STOCK);
    ok("rejects retry");
    ok("merge");
    assertThat(ok("export stock --ds 20161209").out()).contains("3,300");
  }

  @Test
  void rejectsAreGroupedByReasonAndTheReportShowsNoValue() throws IOException {
    ok("load orders base.csv --ds 20161208");
    List<String> records = new ArrayList<>();
    for (int i = 0; i < 9; i++) {
      records.add(update(i, "09 10:00", "'OID':1,'NUM':'private" + i + "'"));
    }
    records.add(update(9, "09 10:00", "'OID':1,'EXTRA':1"));
    write("bad.jsonl", records.toArray(String[]::new));

    assertThat(exits(3, "ingest bad.jsonl").err())
        .contains(
            "line 1: num (int)",
            "And 8 more records for the same reason",
            "line 10: the column EXTRA");
    assertThat(exits(3, "merge").out())
        .contains("9 records: num (int)", "1 record: the column EXTRA")
        .doesNotContain("private");
  }

  @Test
  void aGuessAtBase64WarnsUntilTheSettingsSayWhichItIs() throws IOException {
    write("rollforward.yaml", WITH_BINARY);
    write("guess.jsonl", changeOn("I", 1, "08", "", "'OID':1,'NOTE':'AABBCCDD'"));
    assertThat(ok("ingest guess.jsonl").err()).contains("orders.note", "notation.binary");
    assertThat(ok("merge --start-empty").out())
        .containsPattern("20161209 .* warn")
        .contains("notation.binary");

    write("rollforward.yaml", WITH_BINARY, "notation: {binary: hex}");
    assertThat(exits(3, "status").out())
        .contains("fails a check for 20161208", "so they are wrong");

    write("rollforward.yaml", WITH_BINARY, "notation: {binary: base64}");
    assertThat(ok("reconcile").out()).startsWith("PASS");
  }

  @Test
  void aGuessInADumpWarnsUntilItIsLoadedAgain() throws IOException {
    write("rollforward.yaml", WITH_BINARY);
    write("base.csv", "oid,num,note", "1,1,AABBCCDD");
    assertThat(ok("load orders base.csv --ds 20161208").err()).contains("notation.binary");
    assertThat(ok("merge").out()).containsPattern("20161209 .* warn");

    ok("load orders base.csv --ds 20161208 --replace --binary hex");

    assertThat(ok("merge").out()).containsPattern("20161209 .* pass");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        ": *Sekr3t",
        ": !Sekr3t!x y",
        ": ab,Sekr3t",
        ":Sekr3t",
        ": \"\\xSekr3t\"",
        ": @Sekr3t",
        ": 'Sekr3t"
      })
  void brokenYamlIsNotEchoed(String password) throws IOException {
    write(
        "rollforward.yaml",
        SETTINGS
            + "mail: {host: 127.0.0.1, from: a@example.com, to: [b@example.com], user: u, password"
            + password
            + "}");

    assertThat(exits(2, "status --verbose").err()).contains("line 11").doesNotContain("kr3t");
  }

  @Test
  void aNewHomeIsClosedToOtherUsers() throws IOException {
    ok("status");

    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(folder.resolve("data"))))
        .isEqualTo("rwx------");
  }

  @Test
  void controlCharactersInFileNamesAreEscaped() throws IOException {
    Path inbox = Files.createDirectory(folder.resolve("inbox"));
    Path file =
        Files.writeString(
            inbox.resolve("a\u001b[2J\nb.jsonl"), update(1, "09 10:00", "'OID':'x'") + "\n");
    write("rollforward.yaml", SETTINGS, "sources: [{type: folder, path: inbox}]");

    for (String command :
        List.of(
            "ingest",
            "ingest " + file,
            "ingest --verbose " + file + "x",
            "rejects list",
            "rejects retry",
            "load orders --ds 20161205 " + file)) {
      CommandResult result = run(command);
      assertThat(result.out() + result.err())
          .as(command)
          .contains("a\\u001b[2J")
          .doesNotContain("\u001b");
    }
  }
}
