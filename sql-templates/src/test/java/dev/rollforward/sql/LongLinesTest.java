package dev.rollforward.sql;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LongLinesTest {
  @Test
  void aListBreaksAfterItsCommasAndKeepsEveryWord() {
    String sql = "  SELECT " + "COALESCE(one, other) AS name, ".repeat(20) + "1\nFROM t";

    String wrapped = LongLines.wrap(sql, Dialect.DUCKDB);

    assertThat(wrapped.lines())
        .allMatch(line -> line.length() <= LongLines.WIDTH)
        .allMatch(line -> line.matches(".*(name,|name, 1)|FROM t"));
    assertThat(wrapped).isEqualToNormalizingWhitespace(sql);
  }

  @ParameterizedTest
  @ValueSource(strings = {"'%s'", "`%s`", "'it\\'s %s'", "-- it's %s"})
  void textNamesAndCommentsAreNeverBroken(String form) {
    String whole = form.replace("%s", "a, b AND c ".repeat(30));

    assertThat(LongLines.wrap("SELECT 1, " + whole + "\nFROM t", Dialect.MAXCOMPUTE))
        .contains(whole + "\nFROM t");
  }

  @Test
  void aBackslashDoesNotEscapeAQuoteInDuckDb() {
    String text = "'" + "a, b ".repeat(50) + "'";

    assertThat(LongLines.wrap("SELECT 'C:\\', " + text, Dialect.DUCKDB)).contains(text);
  }
}
