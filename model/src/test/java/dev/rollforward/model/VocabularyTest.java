package dev.rollforward.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VocabularyTest {
  @ParameterizedTest
  @ValueSource(
      strings = {"20160230", "2016-126", "2016-12-6", "161206", "00000101", "20161206' OR 1=1", ""})
  void anInvalidDayIsRefused(String text) {
    assertThatThrownBy(() -> Day.parse(text)).isInstanceOf(IllegalArgumentException.class);
  }

  @ParameterizedTest
  @ValueSource(strings = {"a b", "a\"b", "a`b", "a'b", "a,b", "a\\", "../a", "a;", ""})
  void aNameThatCouldLeaveItsQuotesIsRefused(String name) {
    List<Column> columns = List.of(new Column("a", ColumnType.BIGINT));

    assertThatThrownBy(() -> new Column(name, ColumnType.BIGINT))
        .hasMessageContaining("cannot name a column");
    assertThatThrownBy(() -> new Table(name, columns, columns))
        .hasMessageContaining("cannot name a table");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          tinyint       | bigint        | true
          bigint        | int           | false
          bigint        | decimal(21,2) | true
          bigint        | decimal(20,2) | false
          bigint        | double        | false
          int           | double        | true
          decimal(10,2) | decimal(20,6) | true
          decimal(10,2) | decimal(10,4) | false
          decimal(10,2) | decimal(20,1) | false
          decimal(2,0)  | bigint        | false
          float         | double        | true
          date          | timestamp     | true
          timestamp     | date          | false
          string        | char          | false
          int           | string        | false
          """)
  void aTypeFitsOnlyWhereNoValueChanges(String narrow, String wide, boolean fits) {
    assertThat(ColumnType.parse(narrow).fitsIn(ColumnType.parse(wide))).isEqualTo(fits);
  }

  @ParameterizedTest
  @CsvSource({"NOT_CHECKED, not-checked", "PASS, pass", "WARN, warn", "FAIL, fail"})
  void aCheckStatusKeepsItsStoredSpelling(CheckStatus status, String stored) {
    assertThat(status).hasToString(stored);
    assertThat(CheckStatus.parse(stored)).isEqualTo(status);
  }
}
