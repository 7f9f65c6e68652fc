package dev.rollforward.standin.maxcompute;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.aliyun.odps.Instance;
import com.aliyun.odps.NoSuchObjectException;
import com.aliyun.odps.OdpsException;
import com.aliyun.odps.Partition;
import com.aliyun.odps.PartitionSpec;
import com.aliyun.odps.Table;
import com.aliyun.odps.account.AliyunAccount;
import com.aliyun.odps.account.StsAccount;
import com.aliyun.odps.data.Binary;
import com.aliyun.odps.rest.RestClient.RetryLogger;
import com.aliyun.odps.task.SQLTask;
import com.aliyun.odps.tunnel.Configuration;
import com.aliyun.odps.tunnel.TableTunnel;
import com.aliyun.odps.tunnel.TableTunnel.UploadSession;
import com.aliyun.odps.tunnel.TableTunnel.UploadStatus;
import com.aliyun.odps.tunnel.TunnelException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class MaxComputeStandInIT {
  private static final String INSERT = "INSERT INTO items VALUES (1);";
  private static final Long[] FIRST_BLOCK = {0L};

  private static MaxComputeStandIn standIn;
  private static SdkClient sdk;

  @BeforeAll
  static void start() {
    // The SDK upper-cases a status in the default locale, and cannot read it in Turkish.
    Locale.setDefault(Locale.ROOT);
    standIn = MaxComputeStandIn.start();
    sdk = new SdkClient(standIn);
  }

  @AfterAll
  static void stop() {
    standIn.close();
  }

  @BeforeEach
  void createTables() throws Exception {
    sdk.run("CREATE TABLE items (id BIGINT);");
    sdk.run("CREATE TABLE days (id BIGINT) PARTITIONED BY (ds STRING);");
  }

  @AfterEach
  void dropTables() throws Exception {
    standIn.clearFaults();
    for (String table : standIn.tableNames()) {
      sdk.run("DROP TABLE " + table + ";");
    }
  }

  @Test
  void describesATable() throws Exception {
    sdk.run(
        """
        -- A comment; with 😀 in it.
        CREATE TABLE IF NOT EXISTS `Notes` (`金额` DECIMAL(10,2) COMMENT 'sum', bare DECIMAL)
        COMMENT 'it\\'s <ours>' PARTITIONED BY (ds STRING) LIFECYCLE 7;\
        """);
    sdk.run("ALTER TABLE notes ADD COLUMNS (seen DATETIME);");

    Table table = sdk.odps.tables().get("notes");
    assertThat(table.getSchema().getColumns())
        .extracting(column -> column.getName() + " " + column.getTypeInfo())
        .containsExactly("金额 DECIMAL(10,2)", "bare DECIMAL(38,18)", "seen DATETIME");
    assertThat(table.getComment()).isEqualTo("it's <ours>");
    assertThat(table.getLife()).isEqualTo(7);
    assertThat(table.isPartitioned()).isTrue();
    assertThat(sdk.odps.tables().exists("absent")).isFalse();
    assertThat(sdk.odps.tables().iterable())
        .extracting(Table::getName)
        .containsExactly("days", "items", "notes");
    assertThatThrownBy(sdk.odps.tables().get("absent")::reload)
        .isInstanceOf(NoSuchObjectException.class);
  }

  @Test
  void aMultiInsertWritesEachOfItsTargets() throws Exception {
    sdk.run(
        """
        WITH ids AS (SELECT id FROM VALUES (1), (2), (3) t (id)) FROM ids
        INSERT OVERWRITE TABLE days PARTITION (ds = '1') SELECT id WHERE id < 3
        INSERT OVERWRITE TABLE items SELECT id WHERE id = 3;\
        """);

    assertThat(sdk.select("SELECT id FROM days WHERE ds = '1';"))
        .containsExactly(List.of(1L), List.of(2L));
    assertThat(sdk.select("SELECT id FROM items;")).containsExactly(List.of(3L));
    assertThatThrownBy(
            () ->
                sdk.run(
                    "FROM items INSERT OVERWRITE TABLE items SELECT id INSERT OVERWRITE TABLE items"
                        + " SELECT id;"))
        .hasMessageContaining("twice");
  }

  @Test
  void aScriptIsOneInstanceThatCannotReadItsOwnTables() throws Exception {
    Map<String, String> script = SdkClient.hintsWith("odps.sql.submit.mode", "script");

    sdk.run("CREATE TABLE a (id BIGINT); CREATE TABLE b AS SELECT id FROM items;", script);
    assertThat(standIn.tableNames()).containsExactly("a", "b", "days", "items");
    sdk.run("DROP TABLE a; DROP TABLE b;", script);

    assertThatThrownBy(
            () ->
                sdk.run("CREATE TABLE a (id BIGINT); CREATE TABLE b AS SELECT id FROM a;", script))
        .hasMessageContaining("Table not found");
    assertThatThrownBy(
            () ->
                sdk.run(
                    "CREATE TABLE b AS SELECT id FROM items; CREATE TABLE a (id BIGINT);", script))
        .hasMessageContaining("last statement");
    assertThat(standIn.tableNames()).containsExactly("days", "items");
  }

  @Test
  void listsPartitionsInPages() throws Exception {
    sdk.run("CREATE TABLE log (id BIGINT) PARTITIONED BY (ds STRING, hh STRING, mm STRING);");
    sdk.run(
        "INSERT INTO log PARTITION (ds = '1', hh, mm)"
            + " VALUES (1, '00', '00'), (2, '00', '15'), (3, '01', '00'), (4, '01', '00');");
    sdk.run("ALTER TABLE log ADD IF NOT EXISTS PARTITION (ds = '2', hh = '00', mm = '00');");

    Table table = sdk.odps.tables().get("log");
    List<Partition> firstDay = new ArrayList<>();
    table
        .getPartitionIterator(new PartitionSpec("ds=1"), false, 2L, null)
        .forEachRemaining(firstDay::add);
    assertThat(firstDay).extracting(Partition::getRecordNum).containsExactly(1L, 1L, 2L);
    assertThat(firstDay).extracting(Partition::getSize).containsExactly(8L, 8L, 16L);
    assertThat(firstDay).extracting(Partition::getLastDataModifiedTime).doesNotContainNull();
    assertThat(table.getPartitionSpecs()).hasSize(4);
    assertThat(table.hasPartition(new PartitionSpec("ds=2,hh=00,mm=00"))).isTrue();
    assertThat(table.hasPartition(new PartitionSpec("ds=3,hh=00,mm=00"))).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"0001-01-01", "1582-10-10", "9999-12-31"})
  void keepsEveryTypeExactThroughTunnelAndSpark(String day) throws Exception {
    sdk.run(
        "CREATE TABLE kinds (a TINYINT, b SMALLINT, c INT, d BIGINT, e FLOAT, f DOUBLE,"
            + " g DECIMAL(38,18), h BOOLEAN, `名称` STRING, j BINARY, k DATE, l DATETIME,"
            + " m TIMESTAMP, n STRING);");
    Instant time = Instant.parse(day + "T12:34:56.789Z");
    List<Object> row =
        Arrays.asList(
            (byte) -128,
            (short) 32767,
            -5,
            Long.MAX_VALUE,
            0.1f,
            0.1,
            new BigDecimal("99999999999999999999.999999999999999999"),
            true,
            "中😀",
            new Binary(new byte[] {0, -1}),
            LocalDate.parse(day),
            time.atZone(ZoneOffset.UTC),
            time.plusNanos(1000),
            null);
    sdk.upload("kinds", List.of(row)).commit(FIRST_BLOCK);
    sdk.run("CREATE TABLE copied LIFECYCLE 1 AS SELECT * FROM kinds;");

    assertThat(sdk.select("SELECT * FROM copied WHERE k = DATE '" + day + "' AND 名称 = '中😀';"))
        .usingRecursiveComparison()
        .withEqualsForType(ZonedDateTime::isEqual, ZonedDateTime.class)
        .isEqualTo(List.of(row));
  }

  @Test
  void readsLiteralsAsMaxComputeDoesAndInTheHintedZone() throws Exception {
    Instance instance =
        sdk.run(
            "SELECT TIMESTAMP '2020-01-01 08:00:00', CAST(DATETIME '2020-01-01 08:00:00' AS"
                + " TIMESTAMP), 1.5, 1.5BD, LENGTH('ab'), 'it''s', RTRIM('1500', '0');",
            SdkClient.hintsWith("odps.sql.timezone", "Asia/Shanghai"));

    Instant midnight = Instant.parse("2020-01-01T00:00:00Z");
    assertThat(sdk.download(instance, false))
        .containsExactly(List.of(midnight, midnight, 1.5, new BigDecimal("1.5"), 2L, "its", "15"));
  }

  @Test
  void overwritesAPartitionAtomicallyEvenFromItself() throws Exception {
    sdk.run("INSERT INTO days PARTITION (ds = '1') VALUES (1);");
    sdk.run(
        "WITH old AS (SELECT id FROM days WHERE ds = '1')"
            + " INSERT OVERWRITE TABLE days PARTITION (ds = '1') SELECT id + 1 FROM old;");
    sdk.run("INSERT OVERWRITE TABLE days PARTITION (ds = '2') SELECT id FROM items;");
    refuses(
        "INSERT OVERWRITE TABLE days PARTITION (ds = '1')"
            + " SELECT id + 9223372036854775807 FROM days WHERE ds = '1';",
        "overflow");

    assertThat(sdk.select("SELECT id, ds FROM days WHERE ds IN ('1', '2');"))
        .containsExactly(List.of(2L, "1"));
    assertThat(sdk.odps.tables().get("days").hasPartition(new PartitionSpec("ds=2"))).isTrue();
  }

  @Test
  void capsAResultOnlyWhenAsked() throws Exception {
    sdk.upload("items", LongStream.range(0, 10_001).mapToObj(List::<Object>of).toList()).commit();
    Instance instance = sdk.run("SELECT id FROM items;");

    assertThat(sdk.download(instance, false)).hasSize(10_001);
    assertThat(sdk.download(instance, true)).hasSize(10_000);
    assertThat(SQLTask.getResult(instance)).hasSize(10_000);
  }

  @Test
  void uploadsToAPartitionThatExistsAndCommitsOnce() throws Exception {
    TableTunnel tunnel = sdk.tunnel();
    tunnel.setEndpoint(standIn.endpoint());
    PartitionSpec day = new PartitionSpec("ds=1");
    assertThatThrownBy(() -> tunnel.createUploadSession(sdk.project, "days", day))
        .hasMessageContaining("NoSuchPartition");

    sdk.odps.tables().get("days").createPartition(day);
    UploadSession session = tunnel.createUploadSession(sdk.project, "days", day);
    SdkClient.write(session, 0, List.of(List.of(9L)));
    SdkClient.write(session, 0, List.of(List.of(1L)));
    SdkClient.write(session, 1, List.of(List.of(2L)));
    assertThat(sdk.select("SELECT id FROM days WHERE ds = '1';")).isEmpty();
    session.commit(new Long[] {0L, 1L});

    assertThat(tunnel.getUploadSession(sdk.project, "days", day, session.getId()).getStatus())
        .isEqualTo(UploadStatus.CLOSED);
    assertThatThrownBy(session::commit).hasMessageContaining("StatusConflict");
    assertThat(sdk.select("SELECT id FROM days WHERE ds = '1';"))
        .containsExactlyInAnyOrder(List.of(1L), List.of(2L));
  }

  @Test
  void estimatesOnlyThePartitionsThatAreReadAndWritesNothing() throws Exception {
    sdk.run("INSERT INTO days PARTITION (ds) VALUES (1, '1'), (2, '2'), (3, '2');");

    assertThat(sdk.estimate("INSERT INTO items SELECT id FROM days WHERE ds = '2';").toString())
        .contains("\"Input\":16", "\"Complexity\":1.0");
    assertThat(
            sdk.estimate("SELECT DISTINCT id FROM items GROUP BY id ORDER BY id LIMIT 1;")
                .toString())
        .contains("\"Input\":0", "\"Complexity\":1.5");
    assertThatThrownBy(() -> sdk.estimate("SELECT * FROM absent;"))
        .hasMessageContaining("ODPS-0130131");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          SELECT FROM WHERE;                                               | ODPS-0130161
          SELECT 1; SELECT 2;                                              | one statement
          SELECT * FROM absent;                                            | ODPS-0130131
          SELECT absent FROM items;                                        | ODPS-0130071
          SELECT * FROM days;                                              | full scan
          SELECT * FROM days WHERE ds = '1' OR id = 1;                     | full scan
          SELECT * FROM items WHERE id > (SELECT MAX(id) FROM days);       | full scan
          SELECT a.id FROM items a JOIN items b ON a.id < b.id;            | expect equality
          SELECT a.id FROM items a JOIN items b ON a.id <=> b.id;          | expect equality
          SELECT 1 FROM items a JOIN items b ON a.id IS NOT DISTINCT FROM b.id; | expect equality
          SELECT a.id FROM items a CROSS JOIN items b;                     | ODPS-0130252
          SELECT id FROM items ORDER BY id;                                | LIMIT
          SELECT MAX(id > 1) FROM items;                                   | BOOLEAN
          SELECT MIN(CAST('a' AS BINARY)) FROM items;                      | BINARY
          SELECT IFNULL(id, 0) FROM items;                                 | IFNULL
          SELECT CAST(1 AS DECIMAL(38,19));                                | scale
          CREATE TABLE t (a DECIMAL(38,19));                               | scale
          CREATE TABLE t (`a$b` BIGINT);                                   | invalid name
          CREATE TABLE t AS SELECT id, id FROM items;                      | repeated
          CREATE TABLE items (id BIGINT);                                  | already exists
          DROP TABLE absent;                                               | ODPS-0130131
          ALTER TABLE days ADD PARTITION (ds = 'a/b');                     | partition value
          INSERT INTO days SELECT 1;                                       | partition columns
          INSERT INTO items SELECT 1, 2;                                   | columns count
          INSERT INTO items SELECT 1.5;                                    | incompatible type
          """)
  void refuses(String sql, String reason) {
    assertThatThrownBy(() -> sdk.run(sql))
        .isInstanceOf(OdpsException.class)
        .hasMessageStartingWith("ODPS-")
        .hasMessageContaining(reason);
  }

  @Test
  void refusesWhatIsTooLarge() {
    String columns =
        IntStream.range(0, 1201).mapToObj(i -> "c" + i + " INT").collect(Collectors.joining(", "));

    refuses("CREATE TABLE t (" + columns + ");", "1200 columns");
    refuses("SELECT '" + "a".repeat(2 * 1024 * 1024) + "';", "2 MB");
    refuses("CREATE TABLE t (a INT) COMMENT '" + "a".repeat(1025) + "';", "1024 bytes");
    refuses("SELECT 1" + " UNION ALL SELECT 1".repeat(256) + ";", "256 inputs");
  }

  @Test
  void refusesAMissingHint() {
    for (String hint : SdkClient.HINTS.keySet()) {
      Map<String, String> others = new HashMap<>(SdkClient.HINTS);
      others.remove(hint);
      assertThatThrownBy(() -> sdk.run("SELECT 1;", others)).hasMessageContaining(hint);
    }
    assertThatThrownBy(
            () -> sdk.run("SELECT 1;", SdkClient.hintsWith("odps.sql.timezone", "GMT+9")))
        .hasMessageContaining("region id");
  }

  @Test
  void checksTheKeys() throws Exception {
    String id = standIn.accessId();
    String key = standIn.accessKey();

    new SdkClient(standIn, new AliyunAccount(id, key, "region")).run("SELECT 1;");
    new SdkClient(standIn, new StsAccount(id, key, "token")).run("SELECT 1;");
    assertThatThrownBy(() -> new SdkClient(standIn, new AliyunAccount("wrong", key)).submit(INSERT))
        .hasMessageContaining("ODPS-0410051");
    assertThatThrownBy(() -> new SdkClient(standIn, new AliyunAccount(id, "wrong")).submit(INSERT))
        .hasMessageContaining("ODPS-0410042");
  }

  @Test
  void aLostSubmitReplyIsRecoveredByTheUniqueId() throws Exception {
    standIn.inject(Fault.LOSE_SUBMIT_REPLY, "INSERT", 1);
    int before = standIn.statements().size();

    assertThatThrownBy(() -> sdk.submit(INSERT, "once"));
    String id = sdk.submit("SELECT 2;", "once").getId();
    sdk.odps.instances().get(id).waitForSuccess(5);

    assertThat(standIn.statements().stream().skip(before)).containsExactly(INSERT);
    assertThat(items()).isEqualTo(1);
  }

  @Test
  void aThrottledSubmitCreatesNothing() throws Exception {
    standIn.inject(Fault.THROTTLE_SUBMIT, "INSERT", 1);
    List<String> before = standIn.statements();

    assertThatThrownBy(() -> sdk.submit(INSERT))
        .isInstanceOfSatisfying(OdpsException.class, e -> assertThat(e.getStatus()).isEqualTo(429));
    assertThat(standIn.statements()).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource({"FAIL_INSTANCE, ODPS-0010000", "DENY, ODPS-0420095"})
  void aFailedInstanceWritesNothing(Fault fault, String code) throws Exception {
    standIn.inject(fault, "INSERT", 1);

    sdk.run("SELECT 1;");
    refuses(INSERT, code);
    sdk.run(INSERT);

    assertThat(items()).isEqualTo(1);
  }

  @Test
  void aHeldInstanceWritesOnlyIfItIsReleased() throws Exception {
    standIn.inject(Fault.HOLD_INSTANCE, "", 2);
    Instance stopped = sdk.submit(INSERT);
    Instance released = sdk.submit(INSERT);
    assertThat(standIn.runningInstances()).containsExactly(stopped.getId(), released.getId());
    assertThat(released.getStatus()).isEqualTo(Instance.Status.RUNNING);

    stopped.stop();
    standIn.clearFaults();
    released.waitForSuccess(5);

    assertThat(stopped.getTaskStatus().values())
        .extracting(Instance.TaskStatus::getStatus)
        .containsExactly(Instance.TaskStatus.Status.CANCELLED);
    assertThatThrownBy(released::stop).hasMessageContaining("already terminated");
    assertThat(items()).isEqualTo(1);
  }

  @Test
  void aFailedPollLeavesTheInstanceAlone() throws Exception {
    standIn.inject(Fault.FAIL_POLL, "INSERT", 1);
    Instance instance = sdk.submit(INSERT);

    assertThatThrownBy(instance::reload).hasMessageContaining("ODPS-0010000");
    instance.waitForSuccess(5);
    assertThat(items()).isEqualTo(1);
  }

  @Test
  void theSdkWaitsOutAThrottledTunnel() throws Exception {
    standIn.inject(Fault.THROTTLE_TUNNEL, "items", 1);
    List<String> retried = new ArrayList<>();

    retryingTunnel(retried).createUploadSession(sdk.project, "items");

    assertThat(retried).containsExactly("FlowExceeded");
  }

  @Test
  void aFailedCommitHasNoEffect() throws Exception {
    standIn.inject(Fault.FAIL_COMMIT, "items", 1);
    List<String> retried = new ArrayList<>();
    UploadSession session = retryingTunnel(retried).createUploadSession(sdk.project, "items");
    SdkClient.write(session, 0, List.of(List.of(1L)));

    session.commit(FIRST_BLOCK);

    assertThat(retried).containsExactly("InternalServerError");
    assertThat(items()).isEqualTo(1);
  }

  @Test
  void aCommitWhoseReplyIsLostHasTakenEffect() throws Exception {
    standIn.inject(Fault.LOSE_COMMIT_REPLY, "items", 1);
    UploadSession session = sdk.upload("items", List.of(List.of(1L)));

    assertThatThrownBy(() -> session.commit(FIRST_BLOCK)).isInstanceOf(TunnelException.class);
    assertThat(session.getStatus()).isEqualTo(UploadStatus.CLOSED);
    assertThat(items()).isEqualTo(1);
  }

  @Test
  void aBackupRestoresRowsAndTheTimesOfPartitions() throws Exception {
    sdk.run(INSERT);
    sdk.run("INSERT INTO days PARTITION (ds='1') VALUES (2);");
    String backup = standIn.backup().replaceAll("(\"modified\": \")\\d{4}", "$12016");
    sdk.run(INSERT);
    sdk.run("DROP TABLE days;");

    standIn.restore(backup);

    assertThat(items()).isEqualTo(1);
    assertThat(sdk.select("SELECT id FROM days WHERE ds='1';")).containsExactly(List.of(2L));
    assertThat(sdk.odps.tables().get("days").getPartitions().get(0).getLastDataModifiedTime())
        .isBefore("2017-01-02");
    assertThat(standIn.backup()).isEqualTo(backup);
  }

  @Test
  void tunnelCanBeDenied() {
    standIn.inject(Fault.DENY, "items", 1);

    assertThatThrownBy(() -> sdk.upload("items", List.of())).hasMessageContaining("ODPS-0420095");
  }

  /** Notes the code of each error that the SDK retries. */
  private static TableTunnel retryingTunnel(List<String> codes) {
    RetryLogger logger =
        new RetryLogger() {
          @Override
          public void onRetryLog(Throwable error, long attempt, long pause) {
            codes.add(((TunnelException) error).getErrorCode());
          }
        };
    return new TableTunnel(
        sdk.odps, Configuration.builder(sdk.odps).withRetryLogger(logger).build());
  }

  private static long items() {
    return sdk.odps.tables().get("items").getRecordNum();
  }
}
