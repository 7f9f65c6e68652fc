package dev.rollforward.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;

/** Input past each limit, and just below it, in a JVM with a heap of 256 MB. */
class LimitsIT extends CommandFixture {
  private static final String START = update(1, "06 10:00", "'OID':1,'NOTE':").replace("}}", "");
  private static final String TUPLES = "record_id,optype,readtime,oid_after,num_after,note_after\n";

  @Test
  void aRecord() throws Exception {
    assertThat(ingest(1, START + "\"", "订", 100_000_000, "\"}}")).contains("line 1 is longer than");
    assertThat(ingest(1, TUPLES + "1,I,2016-12-06 10:00:00,1,1,", "订", 100_000_000, "\n"))
        .contains("line 2 is longer than");
    assertThat(ingest(3, START + "\"", "订", 15_000_000, "\"}}")).contains("longer than 8 MB");
    assertThat(ingest(3, TUPLES + "1,I,2016-12-06 10:00:00,1,1,", "订", 15_000_000, "\n"))
        .contains("longer than 8 MB");
    assertThat(ingest(0, START + "\"", "x", 8 << 20, "\"}}")).contains("Archived 1 record");
  }

  @Test
  void aTableWithTheMostColumnsAllFilledWithText() throws Exception {
    List<String> names = IntStream.range(1, 1000).mapToObj(number -> "c" + number).toList();
    write(
        "rollforward.yaml",
        SETTINGS.substring(0, SETTINGS.indexOf("      num:"))
            + names.stream().map(name -> "      " + name + ": string").collect(joining("\n")));
    String row =
        "'OID':1,"
            + names.stream().map(name -> "'%s':'%s'".formatted(name, name)).collect(joining(","));
    write("wide.jsonl", update(1, "06 10:00", row).replace("\"U\"", "\"I\""));
    // DuckDB takes much more memory for each column after the first 2,048 rows.
    List<String> loaded = IntStream.range(2, 2500).mapToObj(oid -> oid + ",x".repeat(999)).toList();
    write("wide.csv", "oid," + String.join(",", names), String.join("\n", loaded));

    ok("load orders wide.csv --ds 20161205");
    ok("export orders --ds 20161205 -o wide.parquet");
    ok("load orders wide.parquet --ds 20161205 --replace");
    ok("ingest wide.jsonl");
    ok("merge --through 20161206");

    List<String> rows = rows("20161206");
    assertThat(rows.get(0)).isEqualTo("1," + String.join(",", names));
    assertThat(rows.subList(1, rows.size())).isEqualTo(loaded);
  }

  @Test
  void sixHundredRowsOfOneMegabyte() throws Exception {
    try (Writer dump = Files.newBufferedWriter(folder.resolve("large.csv"));
        Writer changes = Files.newBufferedWriter(folder.resolve("large.jsonl"));
        Writer expected = Files.newBufferedWriter(folder.resolve("expected.csv"))) {
      dump.write("oid,num,note\n");
      expected.write("oid,num,note\n");
      for (int oid = 1; oid <= 600; oid++) {
        String note = "%04d".formatted(oid).repeat(1 << 18);
        dump.write(oid + ",1," + note + "\n");
        String after = "'OID':%s,'NUM':2".formatted(oid);
        if (oid % 20 == 0) {
          note = note.replace('0', 'x');
          after += ",'NOTE':'%s'".formatted(note);
        }
        changes.write(update(oid, "06 10:00", after) + "\n");
        expected.write(oid + ",2," + note + "\n");
      }
    }

    inOwnJvm(0, "load orders large.csv --ds 20161205");
    inOwnJvm(0, "ingest large.jsonl");
    inOwnJvm(0, "merge --through 20161206");
    inOwnJvm(0, "export orders --ds 20161206 -o out.csv");

    assertThat(Files.mismatch(folder.resolve("out.csv"), folder.resolve("expected.csv")))
        .isEqualTo(-1);
  }

  @Test
  void nestingValuesAndCells() throws Exception {
    assertThat(ingest(3, START, "[", 5_000_000, "}}")).contains("past a limit");
    assertThat(ingest(3, START + "[", "{},", 5_000_000, "1]}}")).contains("past a limit");
    assertThat(ingest(3, TUPLES + "1", ",", 15_000_000, "\n")).contains("10,000 cells");
  }

  @Test
  void expansionAndRejects() throws Exception {
    assertThat(ingest(1, START + "1}}", " ", 400_000_000, "")).contains("expands over");
    assertThat(ingest(1, "", "{\"a\":1}\n", 1_000_000, ""))
        .contains("100000 records were rejected");
  }

  /** Its file is zipped, and is written in pieces, so that this JVM never holds it. */
  private String ingest(int status, String start, String repeated, int times, String end)
      throws Exception {
    try (Writer file =
        new OutputStreamWriter(
            new GZIPOutputStream(Files.newOutputStream(folder.resolve("a.gz"))), UTF_8)) {
      file.write(start);
      for (int left = times; left > 0; left -= 1 << 16) {
        file.write(repeated.repeat(Math.min(left, 1 << 16)));
      }
      file.write(end);
    }
    return inOwnJvm(status, "ingest --table orders a.gz");
  }

  private String inOwnJvm(int status, String command) throws Exception {
    List<String> words = new ArrayList<>(javaCommand(command));
    // The launcher uses this collector. G1 does not move huge arrays, so it may find no room by
    // chance.
    words.addAll(1, List.of("-Xmx256m", "-XX:+UseParallelGC"));
    Process process = new ProcessBuilder(words).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isEqualTo(status);
    return output;
  }
}
