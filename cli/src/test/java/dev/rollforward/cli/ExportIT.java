package dev.rollforward.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExportIT extends CommandFixture {
  private static final String JSON_LINES =
      """
      {"oid":-9223372036854775808,"t":-128,"f":0.1,"d":2.0E23,"m":1234567890123456789012345678.0123456789,\
      "b":true,"s":"=1+1, \\"订单\\" 🧾\\r\\n\\u0000","c":"AB","x":"AP8=","due":"0001-01-01","at":"2016-03-13 02:30:00.000141"}
      {"oid":0,"t":null,"f":"NaN","d":"-Infinity","m":0.0000000001,\
      "b":false,"s":"","c":"","x":"","due":"1582-10-10","at":"9999-12-31 23:59:59"}
      {"oid":1,"t":null,"f":null,"d":null,"m":null,\
      "b":null,"s":null,"c":null,"x":null,"due":null,"at":null}
      """;

  @BeforeEach
  void loadEveryType() throws IOException {
    write(
        "rollforward.yaml",
        SETTINGS.substring(0, SETTINGS.indexOf("    columns:")),
        "    columns: {oid: bigint, t: tinyint, f: float, d: double, m: 'decimal(38,10)', b:"
            + " boolean,",
        "      s: string, c: char, x: binary, due: date, at: timestamp}");
    write("dump.jsonl", JSON_LINES);
    ok("load orders dump.jsonl --ds 20161205");
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "jsonl", "parquet"})
  void anExportLoadsBackAsTheSameRows(String format) {
    ok("export orders --ds 20161205 -o out." + format);
    ok("load orders out." + format + " --ds 20161206");

    assertThat(ok("export orders --ds 20161206 --format jsonl").out()).isEqualTo(JSON_LINES);
  }

  @Test
  void aParquetFileOfManyRowGroupsIsInKeyOrder() throws Exception {
    write("rollforward.yaml", SETTINGS.replace("home: data", "home: other"));
    int rows = 400_000;
    // A multiple of a prime that does not divide the count visits every key once.
    write(
        "many.csv",
        "oid,num,note\n"
            + LongStream.range(0, rows)
                .mapToObj(i -> i * 7919 % rows + ",1,a")
                .collect(joining("\n")));
    ok("load orders many.csv --ds 20161205");

    assertThat(ok("export orders --ds 20161205 -o out.parquet").err())
        .contains("Wrote 400,000 rows");

    String inPlace =
        "SELECT COUNT(*) FROM read_parquet('%s', file_row_number = true) WHERE oid ="
            + " file_row_number";
    assertThat(Release.select("jdbc:duckdb:", inPlace.formatted(folder.resolve("out.parquet"))))
        .containsExactly("400000");
  }

  @Test
  void csvTellsNullFromTheEmptyString() {
    assertThat(ok("export orders --ds 20161205").out())
        .startsWith("oid,t,f,d,m,b,s,c,x,due,at\n")
        .endsWith(
            """
            0,,NaN,-Infinity,0.0000000001,false,"","","",1582-10-10,9999-12-31 23:59:59
            1,,,,,,,,,,
            """);
  }

  @Test
  void aMissingDayLeavesTheFileAlone() throws IOException {
    write("out.csv", "earlier");

    assertThat(exits(1, "export orders --ds 20161206 -o out.csv").err())
        .contains("merge orders --through 20161206");
    assertThat(folder.resolve("out.csv")).hasContent("earlier");
  }
}
