package dev.rollforward.reconcile.stats;

import static dev.rollforward.model.CheckStatus.FAIL;
import static dev.rollforward.model.CheckStatus.PASS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollforward.model.CheckStatus;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StatsJsonParserTest extends StatsFixture {
  private static String reply(Object inserts) {
    return """
    {"links": [{"href": "https://gg.example/services/v2/mpoints/EXT/statisticsTableExtract"}],
     "response": {"tables": [{"tableName": "PDB.SHOP.ITEMS", "mappedTotalInserts": %s,
       "mappedTotalUpdates": "4", "mappedTotalDeletes": 0, "mappedTotalTruncates": 0, "totalDiscards": "0"}]}}
    """
        .formatted(inserts);
  }

  private static String dated(String time, String more, Object inserts) {
    return "{\"capturedAt\": \"%s\", %s \"reply\": %s}".formatted(at(time), more, reply(inserts));
  }

  @ParameterizedTest
  @CsvSource({"12, PASS", "13, FAIL", "11, WARN", "2, NOT_CHECKED"})
  void twoCapturesGiveTheChangesBetweenUnlessARestartFallsThere(long inserts, CheckStatus status) {
    logged("10 11:00:00", "II");
    give(
        dated("10 00:00:00", "", 10), dated("11 00:00:00", "", '"' + Long.toString(inserts) + '"'));

    expect(status);
  }

  @Test
  void aKnownStartRulesOutARestart() {
    String started = "\"lastStarted\": \"2021-03-01T00:00:00.123Z\",";
    logged("10 11:00:00", "II");
    give(dated("10 00:00:04", started, 10) + dated("11 00:00:03", started, 11));

    assertThat(expect(FAIL)).contains("1 more in the log");
  }

  @Test
  void theCommandsJsonIsDatedByItsRun() {
    logged("10 11:00:00", "II");
    for (int day : List.of(10, 11)) {
      write("reply.json", reply(2 * day));
      configure(
          stats -> {
            stats.command = List.of("cat", "reply.json");
            stats.now = at(day + " 00:00:02");
          });
      counts.collect(true);
    }

    assertThat(expect(PASS)).contains("2021-03-10 00:00:02 to 2021-03-11 00:00:02");
  }

  @Test
  void whatTheJsonDoesNotSayIsNotGuessed() {
    String whole = dated(EVENING, "", 1);
    Map.of(
            reply(1),
            "when it was taken",
            whole.replace("Z\"", "\""),
            "with an offset",
            whole.replace("mpoints", "x"),
            "whose counters",
            dated(EVENING, "", "null"),
            "mappedTotalInserts of PDB.SHOP.ITEMS is missing",
            dated(EVENING, "", 1.5),
            "not a count",
            whole.substring(0, whole.length() - 30),
            "line 3: the JSON is cut short",
            "{\"messages\": []}",
            "no tableName")
        .forEach(
            (json, reason) -> assertThatThrownBy(() -> give(json)).hasMessageContaining(reason));
  }
}
