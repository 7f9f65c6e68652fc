package dev.rollforward.merge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollforward.model.IdChecksum;
import dev.rollforward.warehouse.RecordIds;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LostRecordsTest {
  /** Each letter is one record's id. */
  @ParameterizedTest
  @CsvSource({
    "ab, cd, cd, true",
    "ab, cd, abcdcd, true",
    "ae, bcd, bcdf, true",
    "'', abbc, abbc, true",
    "ab, '', '', true",
    "ab, cd, cc, false",
    "ab, cd, ab, false",
    "ab, cd, cef, false",
    "ac, bd, '', false",
    "'', abc, aacc, false"
  })
  void onlyTheLostRecordsThemselvesEndALoss(
      String kept, String lost, String ingested, boolean isBack) {
    IdChecksum stored = checksums(kept + lost + ingested).reduce(IdChecksum.NONE, IdChecksum::plus);
    long[] present = checksums(kept + ingested).mapToLong(IdChecksum::sum).toArray();

    assertThat(LostRecords.findIn(present, stored).isPresent()).isEqualTo(isBack);
  }

  private static Stream<IdChecksum> checksums(String ids) {
    return ids.chars().sorted().mapToObj(id -> RecordIds.checksum(Character.toString(id)));
  }
}
