package dev.rollforward.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rollforward.cli.settings.Settings;
import dev.rollforward.ingest.source.FilePositions;
import dev.rollforward.ingest.source.FileStamp;
import dev.rollforward.ledger.Ledger;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.time.Clock;
import java.time.Duration;
import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FolderSourceIT extends CommandFixture {
  private static final String HEADER =
      "record_id,optype,readtime,oid_before,oid_after,num_before,num_after,note_before,note_after\r\n";

  private Path inbox;

  @BeforeEach
  void useTheFolder() throws IOException {
    inbox = Files.createDirectory(folder.resolve("inbox"));
    write("rollforward.yaml", SETTINGS, "sources: [{type: folder, path: inbox, table: orders}]");
    ok("load orders --empty --ds 20161205");
  }

  @ParameterizedTest
  @ValueSource(strings = {"json UTF-8", "indented UTF-16", "csv UTF-8", "csv UTF-16"})
  void aFileThatGrowsByAnyBytesIsTakenOnceAndWhole(String form) throws IOException {
    StringBuilder text = new StringBuilder(form.startsWith("csv") ? "A title\r\n" + HEADER : "");
    for (int oid = 1; oid <= 6; oid++) {
      text.append(
          form.startsWith("csv")
              ? "%s,I,2016-12-06 10:00:00,,%s,,123,,\"订单\n😀,\"\"\"\r\n".formatted(oid, oid)
              : insert(oid, "订单\\n😀,\\\"")
                  .replace(",\"", form.startsWith("json") ? ",\"" : ",\n  \"")
                  .replace("😀,\n  ", "😀,"));
    }
    byte[] bytes = text.toString().getBytes(Charset.forName(form.split(" ", -1)[1]));
    Random random = new Random(Long.getLong("seed", 1) + form.hashCode());
    for (int from = 0; from < bytes.length; ) {
      int to = Math.min(bytes.length, from + 1 + random.nextInt(bytes.length / 10));
      append("a", Arrays.copyOfRange(bytes, from, to));
      ok("ingest");
      from = to;
    }

    ok("merge --through 20161206");
    assertThat(status().path("counts").path("duplicates").asInt()).isZero();
    assertThat(ok("export orders --ds 20161206 --format jsonl").out().lines())
        .containsExactlyElementsOf(
            IntStream.rangeClosed(1, 6)
                .mapToObj(oid -> "{\"oid\":" + oid + ",\"num\":123,\"note\":\"订单\\n😀,\\\"\"}")
                .toList());
  }

  @Test
  void anEndThatNeverComesIsRejectedOnceWithItsLine() throws IOException {
    String cut = insert(2, "b");
    append("a", (insert(1, "a") + cut.substring(0, 30)).getBytes(UTF_8));
    assertThat(ok("ingest").err()).contains("a ends in a record that is still being written");

    clock = Clock.offset(clock, Duration.ofMinutes(15));
    assertThat(exits(3, "ingest").err()).contains("line 2: it is broken JSON");
    assertThat(ok("ingest").out()).contains("no changes");
    append("a", cut.substring(30).getBytes(UTF_8));
    assertThat(ok("ingest").out()).contains("Archived 1 record ");
  }

  @Test
  void aReplacedFileIsReadAgainAndAMovedOneIsNot() throws IOException {
    append("a", insert(1, "a").getBytes(UTF_8));
    append("b.tmp", insert(9, "unfinished").getBytes(UTF_8));
    ok("ingest");

    Files.move(inbox.resolve("a"), Files.createDirectory(inbox.resolve("done")).resolve("a.1"));
    append("done/a.1", insert(2, "b").getBytes(UTF_8));
    append("a", insert(3, "c").getBytes(UTF_8));
    assertThat(ok("ingest").out()).contains("Archived 2 records");

    Files.writeString(inbox.resolve("a"), insert(4, "d"));
    assertThat(ok("ingest").err()).contains("was replaced");
    ok("merge --through 20161206");
    assertThat(rows("20161206")).containsExactly("1,123,a", "2,123,b", "3,123,c", "4,123,d");
  }

  @Test
  void aFileThatAKillLeftHalfReadIsReadOnAtOnce() throws IOException {
    append("a", insert(1, "a").getBytes(UTF_8));
    ok("ingest");
    append("a", insert(2, "b").getBytes(UTF_8));
    try (Ledger ledger =
        Ledger.open(
            Settings.read(folder.resolve("rollforward.yaml"), environment).ledger(), clock)) {
      FilePositions.Mark mark = ledger.filePositions().of("folder inbox").get("a");
      FileStamp whole =
          new FileStamp(
              mark.stamp().inode(), Files.size(inbox.resolve("a")), mark.stamp().modifiedNanos());
      FilePositions.Mark checkpoint =
          new FilePositions.Mark(
              whole, mark.offset(), mark.line(), mark.digest(), mark.edges(), false);
      ledger.filePositions().save("folder inbox", Map.of("a", checkpoint), Set.of());
    }

    assertThat(ok("ingest").out()).contains("Archived 1 record ");
  }

  @Test
  void aFileThatIsRotatedOutOfThePatternIsReadToItsEnd() throws IOException {
    write(
        "rollforward.yaml", SETTINGS, "sources: [{type: folder, path: inbox, pattern: '*.json'}]");
    append("a.json", insert(1, "a").getBytes(UTF_8));
    append("other", insert(9, "never").getBytes(UTF_8));
    ok("ingest");

    append("a.json", insert(2, "b").getBytes(UTF_8));
    Files.move(inbox.resolve("a.json"), inbox.resolve("a.json.1"));
    append("a.json", insert(3, "c").getBytes(UTF_8));

    assertThat(ok("ingest").out()).contains("Archived 2 records");
    assertThat(ok("ingest").out()).contains("no changes");
  }

  @Test
  void gzipIsTakenWhenEachMemberIsWhole() throws IOException {
    for (int oid = 1; oid <= 2; oid++) {
      ByteArrayOutputStream member = new ByteArrayOutputStream();
      try (OutputStream zipper = new GZIPOutputStream(member)) {
        zipper.write(insert(oid, "a").getBytes(UTF_8));
      }
      byte[] bytes = member.toByteArray();
      append("a.gz", Arrays.copyOf(bytes, bytes.length - 4));
      assertThat(ok("ingest").out()).contains("no changes");
      append("a.gz", Arrays.copyOfRange(bytes, bytes.length - 4, bytes.length));
      assertThat(ok("ingest").out()).contains("Archived 1 record ");
    }
  }

  @Test
  void manySmallAppendsLeaveFewFilesAndNoDayStale() throws IOException {
    for (int oid = 1; oid <= 20; oid++) {
      append("a", insert(oid, "a").getBytes(UTF_8));
      ok("ingest");
    }
    try (Stream<Path> files = Files.list(folder.resolve("data/warehouse/orders_log/ds=20161206"))) {
      assertThat(files.filter(file -> file.toString().endsWith(".parquet"))).hasSize(5);
    }
    ok("merge --through 20161206");
    assertThat(rows("20161206")).hasSize(20);
  }

  @Test
  void aFolderThatIsMissingOrHoldsHomeIsRefused() throws IOException {
    Files.delete(inbox);
    assertThat(exits(1, "ingest").err()).contains("there is no folder");
    write("rollforward.yaml", SETTINGS, "sources: [{type: folder, path: .}]");
    assertThat(exits(2, "ingest").err()).contains("home lies in this folder");
  }

  private void append(String name, byte[] bytes) throws IOException {
    Files.setLastModifiedTime(
        Files.write(
            inbox.resolve(name), bytes, StandardOpenOption.CREATE, StandardOpenOption.APPEND),
        FileTime.from(clock.instant()));
  }

  private static String insert(int oid, String note) {
    return update(oid, "06 10:00", "'OID':%s,'NUM':123,'NOTE':'%s'".formatted(oid, note))
            .replace("\"U\"", "\"I\"")
        + "\n";
  }
}
