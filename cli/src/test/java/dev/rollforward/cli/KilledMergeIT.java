package dev.rollforward.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** A real process, killed in the middle of its days. */
class KilledMergeIT extends CommandFixture {
  @Test
  void theNextMergeTakesOverAndFinishes() throws Exception {
    write(
        "changes.jsonl",
        IntStream.rangeClosed(1, 9)
            .mapToObj(day -> update(day, "0" + day + " 10:00", "'OID':1,'NUM':" + day))
            .toArray(String[]::new));
    ok("load orders base.csv --ds 20161130");
    ok("ingest changes.jsonl");
    // By the real clock it has years to merge, so it cannot finish first.
    Process merge = start("merge");
    try (BufferedReader output = merge.inputReader(UTF_8)) {
      assertThat(output.lines().filter(line -> line.contains("20161202")).findFirst()).isPresent();
    } finally {
      merge.destroyForcibly().waitFor();
    }
    assertThat(status().path("last_run").path("outcome").asText()).isEqualTo("interrupted");

    ok("merge");

    for (int day = 1; day <= 9; day++) {
      assertThat(rows("2016120" + day)).containsExactly("1," + day + ",first", "2,7,second");
    }
    assertThat(folder.resolve("data/warehouse/.work")).isEmptyDirectory();
  }
}
