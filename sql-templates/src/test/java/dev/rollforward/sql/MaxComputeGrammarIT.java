package dev.rollforward.sql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.aliyun.odps.sqa.commandapi.antlr.sql.OdpsLexer;
import com.aliyun.odps.sqa.commandapi.antlr.sql.OdpsParser;
import dev.rollforward.model.CommitTime;
import dev.rollforward.model.Day;
import dev.rollforward.model.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.antlr.v4.runtime.BaseErrorListener;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Recognizer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Parses every statement with Alibaba's own grammar, which checks only the syntax. */
class MaxComputeGrammarIT {
  private static final String[] EVERY_TYPE = {
    "order bigint", "ds string", "select date", "from timestamp", "b binary", "flag boolean",
        "m decimal(38,10)",
    "c char", "t tinyint", "s smallint", "i int", "f float", "d double", "数量 int"
  };

  @ParameterizedTest
  @CsvSource({"1,false", "7,true", "14,false"})
  void everyStatementParses(int keyColumns, boolean wholeRows) {
    List<CommitTime> resets =
        List.of(CommitTime.parse("2016-12-06 12:00:00"), CommitTime.parse("2016-01-01 00:00:00"));
    Table own = EveryStatement.table(keyColumns, EVERY_TYPE);
    List<Sql> statements = new ArrayList<>(EveryStatement.onMaxCompute(own, resets, wholeRows));
    statements.addAll(
        EveryStatement.of(Dialect.MAXCOMPUTE, EveryStatement.adopting(own), resets, wholeRows));
    for (Sql sql : statements) {
      assertThat(syntaxErrors(sql.text())).as(sql.text()).isEmpty();
    }
  }

  @Test
  void theGrammarRefusesTheOtherDialect() {
    Table table = EveryStatement.table(1, EVERY_TYPE);
    Sql duckDb =
        new SnapshotStatements(Dialect.DUCKDB, new Scratch(table, "run"))
            .publishLoad(Day.parse("20161205"));

    assertThat(syntaxErrors(duckDb.text())).isNotEmpty();
  }

  @Test
  void theWidestTableStaysWithinTheStatementLimitAndBillingComplexityOne() {
    String[] columns =
        IntStream.range(0, 590)
            .mapToObj(i -> "a_rather_long_column_name_" + i + " string")
            .toArray(String[]::new);
    Pattern billed = Pattern.compile("\\b(JOIN|GROUP BY|ORDER BY|DISTINCT|OVER|INSERT)\\b");
    for (Sql sql :
        EveryStatement.of(Dialect.MAXCOMPUTE, EveryStatement.table(3, columns), List.of(), true)) {
      assertThat(sql.text().getBytes(UTF_8).length).isLessThan(2_000_000);
      if (sql.template().startsWith("merge/apply")) {
        assertThat(billed.matcher(sql.text()).results().count()).isBetween(1L, 3L);
        assertThat(Pattern.compile("orders_base").matcher(sql.text()).results().count())
            .isEqualTo(sql.reads().size());
      }
    }
  }

  private static List<String> syntaxErrors(String sql) {
    List<String> errors = new ArrayList<>();
    BaseErrorListener collector =
        new BaseErrorListener() {
          @Override
          public void syntaxError(
              Recognizer<?, ?> recognizer,
              Object symbol,
              int line,
              int column,
              String message,
              RecognitionException cause) {
            errors.add(line + ":" + column + " " + message);
          }
        };
    OdpsLexer lexer = new OdpsLexer(CharStreams.fromString(sql));
    lexer.removeErrorListeners();
    lexer.addErrorListener(collector);
    OdpsParser parser = new OdpsParser(new CommonTokenStream(lexer));
    parser.removeErrorListeners();
    parser.addErrorListener(collector);
    parser.script();
    return errors;
  }
}
