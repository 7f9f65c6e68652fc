package dev.rollforward.reconcile.stats;

import static dev.rollforward.model.CheckStatus.FAIL;
import static dev.rollforward.model.CheckStatus.NOT_CHECKED;
import static dev.rollforward.model.CheckStatus.PASS;
import static dev.rollforward.model.CheckStatus.WARN;
import static dev.rollforward.reconcile.stats.Printout.extract;
import static dev.rollforward.reconcile.stats.Printout.replicat;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rollforward.model.Check;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.reconcile.stats.counters.OperationCounts;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProcessChainTest extends StatsFixture {
  @BeforeEach
  void logTheDay() {
    logged("10 11:00:00", "IIIUUD");
  }

  @Test
  void agreementPassesAndShowsTheChain() {
    give(extractOfTheDay(3, 2, 1), replicatOfTheDay(3, 2, 1));

    assertThat(expect(PASS))
        .isEqualTo(
            """
            the log agrees with Extract EXT, Replicat REP
            window of Extract EXT: 2021-03-10 00:00:00 to 2021-03-10 23:59:50 (Asia/Shanghai): equal
            window of Replicat REP: 2021-03-10 00:00:00 to 2021-03-10 23:59:57 (Asia/Shanghai): equal
            inserts: Extract EXT 3 -> Replicat REP 3 -> log 3
            updates: Extract EXT 2 -> Replicat REP 2 -> log 2
            deletes: Extract EXT 1 -> Replicat REP 1 -> log 1\
            """);
  }

  @Test
  void theBrokenHopIsNamed() {
    give(extractOfTheDay(5, 3, 1), replicatOfTheDay(3, 3, 1));

    assertThat(expect(FAIL))
        .startsWith(
            "inserts: 2 lost between Extract and Replicat; updates: 1 lost between Replicat and the"
                + " log\n")
        .contains(
            "updates: Extract EXT 3 -> Replicat REP 3 -> log 2: 1 lost between Replicat and the"
                + " log");
  }

  @Test
  void theFirstCountThatDiffersFromTheOneBeforeIsMarked() {
    give(extractOfTheDay(5, 3, 1), replicatOfTheDay(3, 3, 1));

    assertThat(counts.check(items, DAY, log, 0).samples())
        .filteredOn(sample -> sample.counts() != null)
        .map(
            sample ->
                sample.counts().stages().stream()
                    .filter(Check.StageCount::isUnequal)
                    .map(Check.StageCount::stage)
                    .toList())
        .containsExactly(List.of("Replicat REP"), List.of("log"), List.of());
  }

  @Test
  void rejectedRecordsAreNotCalledLost() {
    give(extractOfTheDay(3, 4, 1));

    assertThat(counts.check(items, DAY, log, 2).summary())
        .isEqualTo("updates: 2 not in the log, with 2 records waiting in the rejects");
    assertThat(counts.check(items, DAY, log, 1).summary())
        .isEqualTo("updates: 2 lost or rejected between Extract and the log");
  }

  @Test
  void anExtractAloneShowsALoss() {
    give(extractOfTheDay(3, 3, 1));

    assertThat(expect(FAIL)).startsWith("updates: 1 lost between Extract and the log\n");
  }

  @Test
  void aLossBeforeThePumpIsPlacedThere() {
    give(extractOfTheDay(4, 2, 1), extract("APUMP", EVENING).items().daily(MIDNIGHT, 3, 2, 1));

    assertThat(expect(FAIL)).startsWith("inserts: 1 lost between Extract EXT and Extract APUMP\n");
  }

  @Test
  void anIdleTableIsZero() {
    give(extractOfTheDay(0, 0, 0));

    assertThat(expect(FAIL)).contains("inserts: 3 more in the log than in Extract");
  }

  @Test
  void anAbsentTableIsUnknownAndCostsNoQuery() {
    give(extract("EXT", EVENING).table("OLD.ITEMS", "OLD.ITEMS").daily(MIDNIGHT, 3, 2, 1));

    expect(NOT_CHECKED);
    assertThat(log.queries()).isZero();
  }

  @Test
  void twoTrailsAndRepeatedMappingsAreNotAddedUp() {
    give(
        extractOfTheDay(3, 2, 1)
            .line("Output to ./dirdat/bb:")
            .items()
            .daily(MIDNIGHT, 3, 2, 1)
            .items()
            .daily(MIDNIGHT, 3, 2, 1));

    assertThat(expect(PASS))
        .contains("(./dirdat/aa, SHOP.ITEMS) 3", "(./dirdat/bb, SHOP.ITEMS, mapping 2) 3");
  }

  @Test
  void aFilteredMappingWarnsUntilItIsIgnored() {
    give(replicatOfTheDay(3, 2, 1).table("SHOP.ITEMS", "MART.BIG_ITEMS").daily(MIDNIGHT, 1, 0, 0));

    assertThat(expect(WARN)).contains("MART.BIG_ITEMS", "stats.ignore");
    configure(stats -> stats.ignored = Set.of("mart.big_items"));
    expect(PASS);
  }

  @Test
  void aRenamedTableIsFoundByItsTarget() {
    give(replicat("REP", EVENING).table("APP.GOODS", "SHOP.ITEMS").daily(MIDNIGHT, 3, 2, 1));

    expect(PASS);
  }

  @Test
  void aNameThatFitsTwoTablesIsNotGuessed() {
    configure(stats -> stats.sourceTable = "items");
    give(extractOfTheDay(3, 2, 1).table("OLD.ITEMS", "OLD.ITEMS").daily(MIDNIGHT, 9, 0, 0));

    assertThat(expect(WARN)).contains("[OLD.ITEMS, SHOP.ITEMS]", "tables.items.source-table");
    assertThat(log.queries()).isZero();
  }

  @ParameterizedTest
  @CsvSource({
    "1, 1, 1, 3, PASS", // upserts
    "1, 1, 1, 4, FAIL",
    "4, 0, 1, 1, FAIL", // no upsert makes an insert an update
    "2, 3, 0, 0, PASS", // a key change as a delete and an insert
    "2, 4, 0, 0, FAIL",
    "2, 3, 1, 0, FAIL",
    "4, 1, 2, 0, FAIL"
  })
  void operationsMayBeLoggedAsOthers(
      long inserts, long updates, long deletes, long upserts, CheckStatus status) {
    give(
        extract("EXT", EVENING)
            .items()
            .section(
                "Daily", MIDNIGHT, new OperationCounts(inserts, updates, deletes, upserts, 0)));

    expect(status);
  }

  @Test
  void aDiscardIsShownAndNotSubtracted() {
    give(
        replicat("REP", EVENING)
            .items()
            .section("Daily", MIDNIGHT, new OperationCounts(4, 2, 1, 0, 1)));

    assertThat(expect(FAIL)).contains("inserts: 1 lost", "it discarded 1");
  }
}
