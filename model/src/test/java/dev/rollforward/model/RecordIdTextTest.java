package dev.rollforward.model;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RecordIdTextTest {
  @ParameterizedTest
  @CsvSource({
    "000000000000000000001444, 00000000000000001444",
    "000100000000000000001444, 000100000000000000001444",
    "0000000003000000000000000001540000000002, file 000003 pos 154 row 2",
    "00000000000000000912000000000000000009100000000000000000ab0000000000, commit_scn 912 scn 910",
    "14810373343020000, 14810373343020000"
  })
  void anIdIsShownAsItsSourceWroteIt(String stored, String shown) {
    assertThat(RecordIdText.of(stored)).isEqualTo(shown);
  }
}
