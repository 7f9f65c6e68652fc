package dev.rollforward.ingest.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollforward.ingest.BadRecordException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.StringReader;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecordSplittingTest {
  @Test
  void jsonRecordsAreFoundInEveryLayout() throws IOException {
    assertThat(json("{\"a\":\"}{\\\"\"}{\"b\":{}}\r\n\n [{\n  \"c\": [\n   {}]\n },\n {}]\nnull\n"))
        .containsExactly(
            "1 {\"a\":\"}{\\\"\"}",
            "1 {\"b\":{}}",
            "3 {\n  \"c\": [\n   {}]\n }",
            "7 {}",
            "8 null");
  }

  @Test
  void aJsonRecordReadsTheSameWhereverTheBufferEnds() throws Exception {
    String record = "{\"a\":\"}\\\"\",\"b\":{\"c\":125}}";
    for (int shift = 0; shift <= record.length(); shift++) {
      String blanks = " ".repeat(LookaheadReader.BUFFER_SIZE - shift);
      JsonRecords records = new JsonRecords(new StringReader(blanks + record + "{\r}{}"));

      JsonRecord first = records.next();
      assertThat(first.raw().text()).isEqualTo(record);
      assertThat(first.object()).isEqualTo(JsonObjectParser.parse(record));
      assertThat(records.next().raw()).isEqualTo(new RawRecord("{\r}", 1));
      assertThat(records.next().raw()).isEqualTo(new RawRecord("{}", 2));
    }
  }

  @Test
  void aJsonRecordThatIsCutAnywhereCostsOnlyItself() throws IOException {
    for (String whole :
        List.of("{\"a\":{\"b\":\"x\\\"y\"},\"c\":[1,2]}", "{\n  \"a\": {\n    \"b\": 1\n  }\n}")) {
      for (int cut = 1; cut < whole.length(); cut++) {
        String broken = whole.substring(0, cut);
        long lines = broken.chars().filter(c -> c == '\n').count();

        assertThat(json("{}\n" + broken + "\n" + whole))
            .containsExactly("1 {}", "2 " + broken.stripTrailing(), (3 + lines) + " " + whole);
      }
    }
  }

  @Test
  void csvKeepsLineEndsInsideQuotesAndTellsNullFromEmpty() throws Exception {
    CsvRecords records = csv("a,b\r\n\"x\r\n\r\n\"\"y\"\"\n\",\r\n\"\",5\" disk");

    assertThat(records.next().cells()).containsExactly("x\r\n\r\n\"y\"\n", null);
    CsvRecords.CsvRecord last = records.next();
    assertThat(last.cells()).containsExactly("", "5\" disk");
    assertThat(last.raw().line()).isEqualTo(6);
    assertThat(records.next()).isNull();
  }

  @ParameterizedTest
  @ValueSource(strings = {"1,\"open", "1,\"", "1,\"a\"\"", "1,\"a\"b", "1", "1,2,3"})
  void aBrokenCsvLineCostsOnlyItself(String broken) throws Exception {
    for (String next : List.of("2,two", "2,\"two\"")) {
      CsvRecords records = csv("a,b\n" + broken + "\n" + next + "\n");

      CsvRecords.CsvRecord first = records.next();
      assertThat(first.raw()).isEqualTo(new RawRecord(broken, 2));
      assertThatThrownBy(first::cells).isInstanceOf(BadRecordException.class);
      assertThat(records.next().cells()).containsExactly("2", "two");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "GBK", "UTF-16LE"})
  void anyBytesSurviveDecoding(Charset encoding) {
    Random random = new Random(2);
    for (int i = 0; i < 3_000; i++) {
      byte[] bytes = new byte[random.nextInt(24)];
      random.nextBytes(bytes);

      assertThat(LosslessText.encode(LosslessText.decode(bytes, encoding), encoding))
          .isEqualTo(bytes);
    }
  }

  @Test
  void aCharacterThatStraddlesTwoReadsIsWhole() throws IOException {
    String text = "订单🧾a".repeat(40_000);
    StringWriter read = new StringWriter();
    new LosslessText(new ByteArrayInputStream(text.getBytes(UTF_8)), UTF_8).transferTo(read);

    assertThat(read).hasToString(text);
  }

  private static List<String> json(String text) throws IOException {
    JsonRecords records = new JsonRecords(new StringReader(text));
    List<String> found = new ArrayList<>();
    for (JsonRecord json = records.next(); json != null; json = records.next()) {
      found.add(json.raw().line() + " " + json.raw().text());
    }
    return found;
  }

  private static CsvRecords csv(String text) throws IOException {
    return new CsvRecords(
        new StringReader(text),
        new CsvSyntax.Header(CsvSyntax.under("a,b", ',', null), 1, "a,b", List.of("a", "b")));
  }
}
