package dev.rollforward.pipeline.ingest;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollforward.ingest.source.ReadProgress;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SourcePollerTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      textBlock =
          """
          read to its end and quiet,               , false, 900
          read to its end with an old change,   100, false, 900
          read to its end with a new change,    950, false, 950
          a commit time in the future,         1001, false, 900
          partly read,                          100, true,  100
          partly read with no change,              , true,    0
          """)
  void aWatermarkIsWhatThePollHasProved(
      String situation, Long lastCommit, boolean hasUnread, long expected) {
    ReadProgress part =
        new ReadProgress(
            "0",
            lastCommit == null ? null : Instant.ofEpochSecond(lastCommit),
            hasUnread ? "some is unread" : null,
            false);

    assertThat(
            SourcePoller.watermark(part, Instant.ofEpochSecond(900), Instant.ofEpochSecond(1000))
                .until())
        .as(situation)
        .isEqualTo(Instant.ofEpochSecond(expected));
  }
}
