package dev.rollforward.warehouse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollforward.model.IdChecksum;
import org.junit.jupiter.api.Test;

class RecordIdsTest {
  @Test
  void theStoredHashIsTheLow62BitsOfMurmur3() {
    // The first half of MurmurHash3_x64_128 of "hello" is cbd8a7b341bd9b02.
    assertThat(RecordIds.checksum("hello")).isEqualTo(new IdChecksum(1, 0x0bd8a7b341bd9b02L));
  }
}
