package dev.rollforward.ingest.files;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rollforward.ingest.BadRecordException;
import dev.rollforward.ingest.IngestFixture;
import dev.rollforward.ingest.changelog.IngestTally;
import dev.rollforward.ingest.changelog.Reject;
import dev.rollforward.ingest.table.SourceTable;
import dev.rollforward.ingest.text.TextOptions;
import dev.rollforward.ingest.values.Notation;
import dev.rollforward.warehouse.ValueText;
import java.io.IOException;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Cuts and alters every third record of each format. {@code -Ddamaged=100000} makes it a long test.
 */
@Timeout(value = 10, unit = TimeUnit.MINUTES)
class DamagedInputIT extends IngestFixture {
  private static final int RECORDS = 3 * Integer.getInteger("damaged", 700);
  private static final List<String> FRAGMENTS =
      List.of(
          "\"",
          "{",
          "}",
          "[",
          "]",
          ",",
          ":",
          "\\",
          "\0",
          "null",
          "true",
          "{}",
          "[]",
          "-",
          ".",
          "9".repeat(30),
          "e999999999",
          "订",
          " ",
          "=");
  private static final String DEBEZIUM =
      "{'before':null,'after':{'oid':#,'num':%s,'note':'n#'},'source':{'connector':%s,'ts_ms':1480989600000,'table':'orders'},'op':'c'}";
  private static final Map<String, String> FORMS =
      Map.of(
          "goldengate",
          "{'table':'OGG_TEST.ORDERS','op_type':'I','op_ts':'2016-12-06"
              + " 02:00:00.5','pos':'#','tokens':{'a':'b'},'after':{'OID':#,'NUM':'7.0','NOTE':'n#'}}",
          "mysql",
          DEBEZIUM.formatted("7", "'mysql','file':'bin.01','pos':#,'row':0"),
          "oracle",
          DEBEZIUM.formatted(
              "{'scale':1,'value':'Rg=='}",
              "'oracle','scn':'#','commit_scn':'#','rs_id':'0x000004.0000000a.0010','ssn':1"),
          "postgresql",
          "{'schema':{'fields':[{'field':'after','fields':[{'field':'num','name':'org.apache.kafka.connect.data.Decimal','parameters':{'scale':'1'}}]}]},'payload':"
              + DEBEZIUM.formatted("'Rg=='", "'postgresql','lsn':#")
              + "}",
          "tuples",
          "record_id,optype,readtime,oid_after,num_after,note_after\n"
              + "#,I,6 Dec 2016 2:00 AM,#,7,'n#'",
          "dts",
          "record_id,operation_flag,utc_timestamp,before_flag,after_flag,oid,num,note\n"
              + "#,I,1480989600,N,Y,#,7,n#");

  @ParameterizedTest
  @ValueSource(strings = {"goldengate", "mysql", "oracle", "postgresql", "tuples", "dts"})
  void everyLineIsStoredRejectedOrCountedAndHarmsNoOther(String form) throws IOException {
    Random random = new Random(Long.getLong("seed", 1) + form.hashCode());
    List<String> parts = FORMS.get(form).replace('\'', '"').lines().toList();
    List<String> lines = new ArrayList<>(parts.subList(0, parts.size() - 1));
    int headerLines = lines.size();
    for (int id = 0; id < RECORDS; id++) {
      String record = parts.get(headerLines).replace("#", Integer.toString(1_000_000 + id));
      lines.add(id % 3 == 1 ? damaged(record, random) : record);
    }
    IngestTally tally =
        new FileIngest(warehouse, List.of(orders), this, this)
            .ingest(List.of(file("changes", String.join("\n", lines))), TextOptions.DETECT, orders);

    Set<String> stored =
        rows(orders.table().log().on(DAY)).stream()
            .map(
                row ->
                    row.replaceAll(
                        "(?s).*null, (\\d+), null, (\\d+), null, (n\\d+),.*", "$1 $2 $3"))
            .collect(toSet());
    assertThat(
            IntStream.range(0, RECORDS)
                .filter(id -> id % 3 != 1)
                .mapToObj(id -> "%s 7 n%s".formatted(1_000_000 + id, 1_000_000 + id))
                .filter(row -> !stored.contains(row)))
        .isEmpty();
    for (Reject reject : rejects) {
      assertThat((reject.line() - 1 - headerLines) % 3).as(reject.reason()).isOne();
      assertThat(lines.get((int) reject.line() - 1)).contains(reject.text());
      assertThat(reject.reason()).isNotBlank().doesNotContain("Exception");
    }
    // A damaged line can hold several records, but always at least one.
    long notRejected = RECORDS - rejects.stream().map(Reject::line).distinct().count();
    long accounted =
        Stream.of(tally.stored().get("orders"), tally.skipped(), tally.withoutChange())
            .flatMap(counts -> counts.values().stream())
            .mapToLong(Long::longValue)
            .sum();
    assertThat(accounted).isBetween(notRejected, (long) RECORDS);
    assertThat(rejects.size()).isGreaterThan(RECORDS / 10);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "timestamp 06-DEC-16 03.15.28.000141 PM +08:00",
        "timestamp 2016年12月6日 下午3:15",
        "timestamp 20161206151528",
        "date 6/12/2016",
        "decimal(10,2) -1.234,50",
        "double 1,5E-3",
        "binary 0xDEADBEEF"
      })
  void aDamagedValueIsReadOrRefusedWithAReason(String typeAndText) throws BadRecordException {
    String[] parts = typeAndText.split(" ", 2);
    Notation notation =
        new Notation(Notation.DateOrder.DMY, 1950, ',', Notation.Binary.HEX, ZoneOffset.UTC);
    SourceTable table = table("orders", "ORDERS", parts[0]).with(notation);
    assertThat(table.parse(1, table.fromCsv(1, parts[1]))).isNotNull();
    Random random = new Random(Long.getLong("seed", 1));
    for (int i = 0; i < RECORDS; i++) {
      try {
        Object value = table.parse(1, table.fromCsv(1, damaged(parts[1], random)));
        String exported = ValueText.of(value);
        assertThat(
                ValueText.of(
                    table
                        .with(new Notation(null, null, null, Notation.Binary.BASE64, null))
                        .parse(1, exported)))
            .isEqualTo(exported);
      } catch (BadRecordException refused) {
        assertThat(refused).hasMessageStartingWith("num (");
      }
    }
  }

  /** The first character stays, so that the line is never blank. */
  private static String damaged(String text, Random random) {
    int at = 1 + random.nextInt(text.length() - 1);
    String fragment = FRAGMENTS.get(random.nextInt(FRAGMENTS.size()));
    return switch (random.nextInt(5)) {
      case 0 -> text.substring(0, at);
      case 1 -> text.substring(0, at) + fragment + text.substring(at);
      case 2 -> text.substring(0, at) + fragment + text.substring(at + 1);
      case 3 ->
          text.substring(0, at)
              + text.substring(Math.min(text.length(), at + 1 + random.nextInt(12)));
      default ->
          text.substring(0, at)
              + text.substring(at)
                  .replaceFirst(":(\"[^\"]*\"|\\w+)", Matcher.quoteReplacement(":" + fragment));
    };
  }
}
