package dev.rollforward.ingest.datahub;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.aliyun.datahub.client.model.FieldType;
import dev.rollforward.ingest.BadRecordException;
import dev.rollforward.model.Column;
import dev.rollforward.model.ColumnType;
import java.time.ZoneId;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FieldValuesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          BOOLEAN   | Y                             |                  | true
          DECIMAL   | 1.50E3                        |                  | 1500
          DOUBLE    | .5                            |                  | 0.5
          SMALLINT  | 2.00                          |                  | 2
          TIMESTAMP | 1970-01-01:07:59:59.999999000 |                  | -1
          TIMESTAMP | 0001-01-01 00:00:00           |                  | -62135798400000000
          TIMESTAMP | 9999-12-31 23:59:59           |                  | 253402271999000000
          TIMESTAMP | 01-JAN-1970 08.5              | dd-MMM-yyyy HH.S | 500000
          """)
  void aValueIsWrittenAsItsFieldsType(FieldType type, String text, String pattern, String wire)
      throws BadRecordException {
    assertThat(fieldValue(type, text, pattern)).isEqualTo(wire);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          TINYINT   | 300                   |            | outside -128 to 127
          BIGINT    | -9223372036854775808  |            | lowest BIGINT
          FLOAT     | 16777217              |            | rounded
          DECIMAL   | 1E999999999           |            | too long
          TIMESTAMP | 9999-12-31 23:59:59.5 |            | outside
          TIMESTAMP | 1988-04-17 02:30:00   |            | skipped
          TIMESTAMP | 31/02/2016            | dd/MM/yyyy | date-format
          TIMESTAMP | 06/12/2016 10:00      | dd/MM/yyyy | date-format
          """)
  void aValueThatWouldChangeIsRefused(FieldType type, String text, String pattern, String reason) {
    assertThatThrownBy(() -> fieldValue(type, text, pattern))
        .isInstanceOf(BadRecordException.class)
        .hasMessageContaining(reason);
  }

  private static String fieldValue(FieldType type, String text, String pattern)
      throws BadRecordException {
    ColumnMapping column =
        new ColumnMapping(
            new Column("c", ColumnType.STRING),
            "f",
            null,
            false,
            false,
            true,
            pattern == null ? null : new DatePattern(pattern));
    return FieldValues.of(
        text, new TopicSchema.Field("f", type, false), column, ZoneId.of("Asia/Shanghai"));
  }
}
