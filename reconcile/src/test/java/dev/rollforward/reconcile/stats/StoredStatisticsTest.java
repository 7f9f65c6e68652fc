package dev.rollforward.reconcile.stats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollforward.model.Day;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The ledger stores these values. The expected ones are what rollforward 0.1.0 computes. */
class StoredStatisticsTest extends StatsFixture {
  @Test
  void aDaysFingerprintIsTheReleasedOne() {
    List<String> fingerprints = new ArrayList<>(List.of(counts.fingerprint(items, DAY)));
    give(
        extractOfTheDay(3, 2, 1)
            .line("Output to ./dirdat/bb:")
            .items()
            .daily(MIDNIGHT, 3, 2, 1)
            .items()
            .daily(MIDNIGHT, 1, 0, 0),
        replicatOfTheDay(3, 2, 1),
        Printout.extract("EXT", "11 23:00:00").items().total("11 15:00:00", 4, 5, 6),
        """
        {"process": "J", "capturedAt": "2021-03-09T00:00:05+08:00", "statisticsTableReplicat": [
          {"tableName": "SHOP.ITEMS", "mappedTotalInserts": 1, "mappedTotalUpdates": 2, "mappedTotalDeletes": 3}]}
        {"process": "J", "capturedAt": "2021-03-10T00:00:05+08:00", "statisticsTableReplicat": [
          {"tableName": "SHOP.ITEMS", "mappedTotalInserts": 5, "mappedTotalUpdates": 7, "mappedTotalDeletes": 9,
           "mappedTotalUpserts": 2, "totalDiscards": 1}]}
        """);
    configure(stats -> stats.command = List.of("echo", "EXTRACT X not currently running."));
    counts.collect(true);
    for (Day day : List.of(DAY.previous(), DAY, DAY.next())) {
      fingerprints.add(counts.fingerprint(items, day));
    }

    assertThat(fingerprints)
        .containsExactly(
            "1f0eac4e43f68fd1ef788d61",
            "b37ea1da52e0ccd20535693c",
            "d11de49d13190d45794f2484",
            "873a08e7c847543cd7318f12");
  }

  @Test
  void aReadingIsStoredAsReleased() throws SQLException {
    give(
        extractOfTheDay(3, 2, 1),
        Printout.replicat("REP", EVENING)
            .items()
            .daily(MIDNIGHT, 1, 1, 1)
            .line("*** Hourly statistics since 2021-03-10 23:00:00 ***")
            .line("No database operations have been performed.")
            .line("*** Latest statistics since 2021-03-10 23:30:00 ***")
            .line("No database operations have been performed."));
    List<String> stored = new ArrayList<>();
    try (Connection database =
            DriverManager.getConnection("jdbc:sqlite:" + folder.resolve("ledger.db"));
        Statement statement = database.createStatement();
        ResultSet rows = statement.executeQuery("select * from stats_readings order by reading")) {
      while (rows.next()) {
        stored.add(rows.getString("fingerprint") + " " + rows.getString("reading"));
      }
    }

    assertThat(stored)
        .containsExactly(
            """
            7ed9ebd0715738e0359f8296 {"role":"EXTRACT","process":"EXT","trail":"./dirdat/aa",\
            "source":"SHOP.ITEMS","target":"SHOP.ITEMS","repeat":0,\
            "taken_at":"2021-03-10T23:59:50","in_utc":false,"sections":[{"kind":"TOTAL",\
            "since":"2021-03-06T08:00","inserts":503,"updates":302,"deletes":21,"upserts":0,\
            "discards":0},{"kind":"DAILY","since":"2021-03-10T00:00","inserts":3,"updates":2,\
            "deletes":1,"upserts":0,"discards":0}]}\
            """,
            """
            6f6149ef912f4fc09c5d7839 {"role":"REPLICAT","process":"REP","trail":"",\
            "source":"SHOP.ITEMS","target":"SHOP.ITEMS","repeat":0,\
            "taken_at":"2021-03-10T23:59:50","in_utc":false,"sections":[{"kind":"DAILY",\
            "since":"2021-03-10T00:00","inserts":1,"updates":1,"deletes":1,"upserts":0,\
            "discards":0},{"kind":"HOURLY","since":"2021-03-10T23:00","inserts":0,\
            "updates":0,"deletes":0,"upserts":0,"discards":0},{"kind":"LATEST",\
            "since":"2021-03-10T23:30","inserts":0,"updates":0,"deletes":0,"upserts":0,\
            "discards":0}]}\
            """);
  }
}
