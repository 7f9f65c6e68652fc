package dev.rollforward.cli;

import static dev.rollforward.cli.Release.change;
import static dev.rollforward.cli.Release.shanghai;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rollforward.ledger.TestDatabase;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Writes the files that the Released tests open, by running commands. It runs only when it is
 * named: see the README beside those files. Times are those of Shanghai in December 2016.
 */
class ReleaseRecorder extends CommandFixture {
  private static final Path OUTPUT = Path.of("target", "release").toAbsolutePath();

  private static final String ITEMS =
      """
      home: data
      timezone: Asia/Shanghai
      tables:
        items:
          source-table: SHOP.ITEMS
          source-timezone: UTC
          key: [id, code]
          updates: whole-row
          position-resets: ["2016-12-09 01:00:00"]
          after-publish: [sh, -c, "echo {ds} >> marts/days"]
          columns: {id: bigint, code: char, tiny: tinyint, small: smallint, Num: int,
            price: "decimal(10,2)", ratio: float, weight: double, sold: boolean, ds: string,
            photo: binary, made: date, seen: timestamp}
      """;

  private static final String HOME =
      ITEMS
          + """
            orders:
              source-table: OGG_TEST.ORDERS
              key: [oid]
              columns: {oid: bigint, num: int, note: string}
              retention: {snapshots: 3d, logs: 3d}
            stock:
              source-table: SHOP.STOCK
              key: [sku]
              updates: changed-columns
              continuity: false
              columns: {sku: bigint, num: int, note: string}
            payments: {key: [id], updates: whole-row, columns: {id: bigint, payer: string}}
            refunds: {key: [id], columns: {id: bigint, note: string}}
            unloaded: {key: [id], columns: {id: bigint}}
          notation: {binary: base64}
          sources:
            - {type: folder, path: inbox}
            - {type: folder, path: bank, table: payments, encoding: GBK, separator: ";", "null": NIL, settle: 72h}
            - {type: kafka, servers: "${KAFKA}", topics: [ogg.items], table: items}
            - {type: datahub, table: stock, endpoint: "${DATAHUB}", project: shop, topic: stock}
          stats: {folder: stats, command: [sh, -c, "exit 1"]}
          mail: {host: 127.0.0.1, port: "${MAIL_PORT}", security: none, from: merge@example.com, to: [ops@example.com]}
          """;

  private static final String MAXCOMPUTE =
      ITEMS.replaceAll(".*after-publish.*\n", "")
          + """
            orders:
              key: [oid]
              updates: changed-columns
              columns: {oid: bigint, num: int}
              existing-base: {table: full_copy, ds: 20161208, until: "2016-12-09 01:00:00", columns: {oid: id}}
              existing-log: {table: ogg_orders, readtime: ctime, columns: {num: {after: num, before: none}}}
          notation: {binary: base64}
          credentials-file: odps.ini
          warehouse: {type: maxcompute, endpoint: "${MAXCOMPUTE}", project: stand_in}
          """;

  private static final String[] ITEM_CHANGES = {
    change(
        "SHOP.ITEMS I 08 02:00 500",
        "'after':{'ID':1,'CODE':'A  ','TINY':-128,'SMALL':32767,'NUM':7,'PRICE':12.50,'RATIO':0.1,"
            + "'WEIGHT':1e100,'SOLD':true,'DS':'茶, 😀','PHOTO':'AP8Q','MADE':'1988-07-01',"
            + "'SEEN':'1988-07-01 12:00:00.000141'}"),
    change("SHOP.ITEMS I 08 03:00 501", "'after':{'ID':2,'CODE':'B','NUM':1,'DS':''}"),
    change("SHOP.ITEMS U 09 02:00 1", "'after':{'ID':2,'CODE':'B','NUM':null,'RATIO':'NaN'}")
  };

  private final SetClock time = new SetClock(shanghai("10 01:30"));

  @BeforeEach
  void moveToANeutralFolder() throws IOException {
    Locale.setDefault(Locale.ROOT);
    clock = time;
    // Rejects and statistics keep their files' full names.
    folder = Files.createDirectory(Path.of("/tmp/rollforward-release"));
    Files.createDirectories(OUTPUT);
  }

  @AfterEach
  void removeTheFolder() throws Exception {
    program("rm", "-r", folder.toString());
  }

  @Test
  void home(@TempDir Path kafkaLogs) throws Exception {
    record("home", HOME, Release.sqliteLedgerIn(folder), kafkaLogs);
  }

  @Test
  void postgresql(@TempDir Path kafkaLogs) throws Exception {
    String ledger = TestDatabase.newLedgerUrl();
    record("postgresql", HOME + "ledger: ${LEDGER}\n", ledger, kafkaLogs);

    String schema = ledger.replaceAll(".*currentSchema=", "");
    String server = System.getenv(TestDatabase.VARIABLE).replace("jdbc:", "");
    Path dump = OUTPUT.resolve("postgresql.sql");
    program("pg_dump", "--inserts", "--no-owner", "-n", schema, "-f", dump.toString(), server);
    // Leaves what JDBC can run in any schema.
    Files.writeString(
        dump,
        Files.readString(dump)
            .replaceFirst("(?s).*?(?=CREATE TABLE)", "")
            .replaceAll("(?m)^--\n-- .*\n--\n\n|^\\\\unrestrict .*\n", "")
            .replace(schema + ".", ""));
  }

  @Test
  void maxcompute() throws Exception {
    var service = MaxComputeFixture.SERVICE;
    environment = Map.of("MAXCOMPUTE", service.endpoint());
    write("odps.ini", "access_id=" + service.accessId(), "access_key=" + service.accessKey());
    write("rollforward.yaml", MAXCOMPUTE);
    for (String statement :
        List.of(
            "CREATE TABLE full_copy (id BIGINT, num INT)",
            "INSERT INTO TABLE full_copy VALUES (1, 1), (2, 7)",
            "CREATE TABLE ogg_orders (record_id STRING, optype STRING, ctime STRING, oid_before"
                + " BIGINT, oid_after BIGINT, num INT) PARTITIONED BY (ds STRING, hh STRING)",
            "INSERT INTO TABLE ogg_orders PARTITION (ds='20161209', hh='10') VALUES ('100', 'U',"
                + " '2016-12-09 10:00:00', 1, 3, 5)")) {
      MaxComputeFixture.sql(statement);
    }
    write("items.jsonl", ITEM_CHANGES);
    ok("ingest items.jsonl");
    // A log partition has another version in its first half hour, so these are made older.
    service.restore(service.backup().replaceAll("(\"(created|modified)\": \")\\d{4}", "$12016"));
    write(
        "items.csv",
        "id,code,tiny,small,num,price,ratio,weight,sold,ds,photo,made,seen",
        "9,Z,,,9,,,,,,,,");
    ok("load items items.csv --ds 20161207 --until 2016-12-08T01:00:00");
    ok("merge");

    pack(
        "maxcompute",
        "export items --ds 20161207",
        "export items --ds 20161208",
        "export items --ds 20161209",
        "export orders --ds 20161209");
    Files.writeString(OUTPUT.resolve("maxcompute.json"), service.backup());
  }

  private void record(String name, String settings, String ledger, Path kafkaLogs)
      throws Exception {
    writeInputs();
    try (ReleaseSources sources = new ReleaseSources(folder, kafkaLogs)) {
      environment = new HashMap<>(sources.environment());
      environment.put("LEDGER", ledger);
      sources.inbox.close();

      // The load keeps the narrower column.
      write("rollforward.yaml", settings.replace("oid: bigint, num: int", "oid: int, num: int"));
      ok("load orders orders.csv --ds 20161204 --until 2016-12-05T01:00:00");
      write("rollforward.yaml", settings);
      // Its first day is quiet, and so shares the load's file.
      ok("load stock stock.csv --ds 20161206");
      ok("load payments --empty --ds 20161208");
      ok("load refunds --empty --ds 20161208");
      ok("ingest --table refunds refunds.csv");
      exits(3, "ingest");
      ok(
          "rejects dismiss "
              + Release.select(ledger, "SELECT id FROM rejects WHERE table_name IS NULL").get(0));
      ok("merge items --start-empty --through 20161208");
      program("rm", "-r", folder.resolve("marts").toString());
      run(
          "reconcile orders --ds 20161207 --stats night7.txt --stats night8.txt --stats"
              + " stock.json");

      serveOneNight(ledger);

      // News for the next report: a day that is rebuilt, and a change that comes too late.
      write(
          "late.jsonl", change("OGG_TEST.ORDERS U 05 11:00 11", "'after':{'OID':1,'NOTE':'late'}"));
      ok("ingest late.jsonl");
      write(
          "late.csv",
          "record_id,optype,readtime,sku_after,num_after,note_after",
          "004,I,2016-12-09 23:00:00,5,5,late");
      ok("ingest --table stock late.csv");
      exits(1, "merge");

      pack(
          name,
          "rejects list --json",
          "rejects list --json --dismissed",
          "export orders --ds 20161204",
          "export orders --ds 20161205",
          "export orders --ds 20161206",
          "export orders --ds 20161208",
          "export orders --ds 20161209",
          "export items --ds 20161208",
          "export items --ds 20161209",
          "export stock --ds 20161207",
          "export stock --ds 20161209",
          "history orders oid=4 --json");
    }
  }

  private void writeInputs() throws IOException {
    for (String name : List.of("inbox", "bank", "topics", "stats", "marts")) {
      Files.createDirectory(folder.resolve(name));
    }
    write("orders.csv", "oid,num,note", "1,1,first", "2,7,second");
    write("stock.csv", "sku,num,note", "9,9,old");
    write(
        "refunds.csv",
        "record_id,optype,readtime,id_before,id_after,note_after",
        "1,U,2016-12-09 10:00:00,1,1,");
    append(
        "inbox/trail.jsonl",
        change("OGG_TEST.ORDERS U 05 10:00 10", "'after':{'OID':1,'NUM':2}"),
        change("OGG_TEST.ORDERS I 06 10:00 20", "'after':{'OID':3,'NUM':3,'NOTE':'third'}"),
        change("OGG_TEST.ORDERS U 07 10:00 30", "'after':{'OID':2,'NOTE':null}"),
        // The change to 5 is lost.
        change(
            "OGG_TEST.ORDERS U 08 10:00 40",
            "'before':{'OID':1,'NUM':5},'after':{'OID':1,'NUM':6}"),
        "{\"table\": broken",
        change("OGG_TEST.ORDERS U 09 10:00 50", "'before':{'OID':3},'after':{'OID':4}"),
        change("OGG_TEST.ORDERS U 09 11:00 51", "'after':{'OID':1,'NUM':'many'}"),
        change("SHOP.UNLOADED I 09 11:00 52", "'after':{'ID':1}"),
        "");
    // Its last record is still being written.
    append(
        "bank/payments.csv",
        "record_id;optype;readtime;id_after;payer_after",
        "1;I;2016-12-09 10:00:00;1;张三",
        "2;I;2016-12-09 11:00:00;二;NIL",
        "3;I;2016-12-09 12:00:00;3;李");
    write(
        "topics/items.jsonl",
        String.join("\n", ITEM_CHANGES),
        change("SHOP.ITEMS I 09 03:00 2", "'after':{'ID':3,'CODE':'C','TINY':300}"));
    write("topics/stock-0.csv", "001,I,2016-12-08 10:00:00,,1,10,shelf");
    write(
        "topics/stock-1.csv",
        "002,U,2016-12-09 10:00:00,1,1,9,",
        "003,I,2016-12-09 11:00:00,,2,3000000000,");
    write("night7.txt", capture("07", 2));
    write("night8.txt", capture("08", 3));
    append("stats/night9.txt", capture("09", 5));
    String stock =
        "{'capturedAt':'2016-12-%sT00:00:05+08:00','process':'STEXT','statisticsTableExtract':[{"
            + "'tableName':'SHOP.STOCK','mappedTotalInserts':%s,'mappedTotalUpdates':0,'mappedTotalDeletes':0}]}";
    write("stock.json", (stock.formatted("08", 0) + stock.formatted("09", 1)).replace('\'', '"'));
  }

  /** Leaves a table in each state. The mail server is down. */
  private void serveOneNight(String ledger) throws Exception {
    CompletableFuture<CommandResult> service = CompletableFuture.supplyAsync(() -> run("serve"));
    await(ledger, 5, "SELECT DISTINCT state FROM standings");
    await(ledger, 1, "SELECT note FROM service_notes WHERE subject = 'REPORTED_AT'");
    await(ledger, 0, "SELECT table_name FROM leases");
    time.set(shanghai("10 05:00"));
    await(ledger, 4, "SELECT note FROM service_notes");
    append("inbox/trail.jsonl", change("SHOP.AUDIT I 09 12:00 53", "'after':{'ID':1}"), "");
    time.set(shanghai("10 05:01"));
    await(ledger, 1, "SELECT subject FROM skipped_tables WHERE amount > 0");
    termination.request();
    assertThat(service.get().status()).isZero();
  }

  private static void await(String ledger, int rows, String query) throws Exception {
    Processes.await(query, () -> Release.select(ledger, query).size() == rows);
  }

  private void pack(String name, String... commands) throws Exception {
    Files.writeString(
        OUTPUT.resolve(name + ".txt"),
        Release.printed(this, "status --json")
            + Stream.of(commands)
                .map(command -> Release.printed(this, command))
                .collect(Collectors.joining()));
    String archive = OUTPUT.resolve(name + ".tar.gz").toString();
    program(
        "tar",
        "--owner=0",
        "--group=0",
        "--numeric-owner",
        "--sort=name",
        "-czf",
        archive,
        "-C",
        folder.toString(),
        ".");
  }

  /** In GBK, which is ASCII where the text is. The file gets the clock's time. */
  private void append(String name, String... lines) throws IOException {
    Path file = folder.resolve(name);
    Files.writeString(
        file,
        String.join("\n", lines),
        Charset.forName("GBK"),
        StandardOpenOption.CREATE,
        StandardOpenOption.APPEND);
    Files.setLastModifiedTime(file, FileTime.from(time.instant()));
  }

  /** Both processes of orders at 02:00. */
  private static String capture(String day, int updates) {
    String report =
        """
        Sending STATS request to PROCESS ...
        Start of Statistics at 2016-12-DAY 02:00:00.
        VERB from OGG_TEST.ORDERS to OGG_TEST.ORDERS:
        *** Total statistics since 2016-12-05 00:00:00 ***
        COUNTS
        *** Daily statistics since 2016-12-DAY 00:00:00 ***
        No database operations have been performed.
        *** Hourly statistics since 2016-12-DAY 02:00:00 ***
        No database operations have been performed.
        *** Latest statistics since 2016-12-05 00:00:00 ***
        COUNTS
        End of Statistics.
        """
            .replace("DAY", day)
            .replace(
                "COUNTS",
                "Total inserts 1.00\nTotal updates %s.00\nTotal deletes 0.00\nTotal discards 0.00\nTotal operations %s.00"
                    .formatted(updates - 1, updates));
    return report
            .replace("PROCESS", "EXTRACT DHEXT")
            .replace("VERB", "Output to ./dirdat/aa:\nExtracting")
        + report.replace("PROCESS", "Replicat group DHWT").replace("VERB", "Replicating");
  }

  private static void program(String... words) throws Exception {
    assertThat(new ProcessBuilder(words).inheritIO().start().waitFor()).as(words[0]).isZero();
  }
}
