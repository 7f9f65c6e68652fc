package dev.rollforward.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * The load is of 20161126, and from then through 20161209 each day sets num to its day of the
 * month.
 */
class ArchiveIT extends CommandFixture {
  @BeforeEach
  void fillTheLog() throws IOException {
    write(
        "changes.jsonl",
        IntStream.rangeClosed(1, 13)
            .mapToObj(
                index -> {
                  LocalDate date = LocalDate.of(2016, 11, 26).plusDays(index);
                  return change(
                      10 * index, date.toString(), "'OID':1,'NUM':" + date.getDayOfMonth());
                })
            .toArray(String[]::new));
    ok("load orders base.csv --ds 20161126");
    ok("ingest changes.jsonl");
  }

  @Test
  void aDroppedSnapshotIsNotMissingAndCanBeBackfilled() throws IOException {
    ok("merge");
    assertThat(ok("archive").out()).contains("no retention");
    retain("{snapshots: 3d}");
    String dropped = "the snapshots of 20161127 to 20161129, 20161201 to 20161206.";
    assertThat(ok("archive --dry-run").out()).contains("would drop " + dropped);
    assertThat(ok("archive").out()).contains("dropped " + dropped);
    assertThat(days("orders_result"))
        .containsExactly("20161130", "20161207", "20161208", "20161209");
    assertThat(folder.resolve("data/warehouse/.generations/orders_result/20161201")).doesNotExist();
    assertThat(daysBuilt(ok("merge"))).isEmpty();

    assertThat(daysBuilt(ok("backfill orders --from 20161203")))
        .startsWith("20161201", "20161202", "20161203");
    assertThat(rows("20161203")).contains("1,3,first");
  }

  @Test
  void logsGoOnlyUpToASnapshotThatStaysAndWhatComesTooLateIsNamed() throws IOException {
    ok("merge");
    retain("{snapshots: 2d, month-ends: 0, logs: 5d}");
    assertThat(ok("archive").out()).contains("the logs of 20161127 to 20161204");
    assertThat(days("orders_result")).containsExactly("20161204", "20161208", "20161209");
    assertThat(ok("archive").out()).contains("dropped nothing");
    assertThat(exits(1, "backfill orders --from 20161203").err())
        .contains("earliest day that can be rebuilt is 20161205");

    write(
        "late.jsonl",
        change(55, "2016-12-01", "'OID':2,'NUM':0"),
        change(105, "2016-12-06", "'OID':2,'NOTE':'in time'"));
    ok("ingest late.jsonl");
    assertThat(daysBuilt(exits(3, "merge"))).startsWith("20161205");
    assertThat(rows("20161209")).containsExactly("1,9,first", "2,7,in time");
    assertThat(ok("rejects list").out())
        .contains("too late", "earliest day that can be rebuilt is 20161205");
    ok("archive");
    assertThat(days("orders_log")).startsWith("20161201", "20161205");
  }

  @Test
  void whatAMergeOrARetryStillNeedsStays() throws IOException {
    ok("merge --through 20161205");
    write(
        "more.jsonl",
        change(15, "2016-11-27", "'OID':2,'NUM':1"),
        change(45, "2016-11-30", "'OID':2,'NUM':'many'"));
    exits(3, "ingest more.jsonl");
    retain("{snapshots: 1d, month-ends: 0, logs: 1d}");
    CommandResult whileStale = ok("archive");
    assertThat(whileStale.out()).contains("dropped nothing");
    assertThat(whileStale.err()).contains("20161127 has to be merged first");

    exits(3, "merge --through 20161205");
    assertThat(ok("archive").err()).contains("20161130 has open rejects");
    assertThat(days("orders_log")).startsWith("20161130").endsWith("20161209");
    assertThat(days("orders_result")).containsExactly("20161129", "20161130", "20161205");
  }

  @Test
  void aLogIsNotCutWhereIdsReachAcross() throws IOException {
    write("rollforward.yaml", SETTINGS, "max-clock-skew: 2d", "retention: {logs: 5d}");
    write("more.jsonl", change(75, "2016-12-05", "'OID':1,'NOTE':'early id'"));
    ok("ingest more.jsonl");
    ok("merge");
    assertThat(ok("archive").out()).contains("the logs of 20161127 to 20161203.");
    ok("backfill orders --from 20161205");
    assertThat(rows("20161205")).contains("1,5,early id");
  }

  private void retain(String retention) throws IOException {
    write("rollforward.yaml", SETTINGS, "retention: " + retention);
  }

  private List<String> days(String table) throws IOException {
    try (Stream<Path> links = Files.list(folder.resolve("data/warehouse").resolve(table))) {
      return links
          .map(link -> link.getFileName().toString().substring("ds=".length()))
          .sorted()
          .toList();
    }
  }

  private static String change(int position, String date, String after) {
    return update(position, "00 10:00", after).replace("2016-12-00", date);
  }

  @Test
  void aLateChangeThatLooksLikeAllOfADroppedLogRebuildsNothing() throws IOException {
    ok("merge");
    retain("{logs: 5d}");
    ok("archive");
    write("late.jsonl", change(79, "2016-12-04", "'OID':2,'NUM':0").replace("10:00", "09:00"));
    ok("ingest late.jsonl");
    assertThat(daysBuilt(exits(3, "merge"))).isEmpty();
    assertThat(rows("20161204")).containsExactly("1,4,first", "2,7,second");
  }
}
