package dev.rollforward.ledger;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rollforward.ingest.changes.RecordFormat;
import dev.rollforward.ingest.changes.Reject;
import dev.rollforward.merge.check.RejectsCheck;
import dev.rollforward.model.Check;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.model.Counts;
import dev.rollforward.model.Day;
import dev.rollforward.model.RollforwardException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What holds on every database. */
abstract class LedgerContract {
  static final Clock NOW = Clock.fixed(Instant.parse("2016-12-07T00:00:00Z"), ZoneOffset.UTC);
  private static final LeaseOwner ELSEWHERE = new LeaseOwner("another-host", 1, 0);

  private Ledger ledger;

  abstract LedgerAddress address();

  abstract String url();

  private Ledger open(Clock clock) {
    return Ledger.open(address(), clock);
  }

  @BeforeEach
  void open() {
    ledger = open(NOW);
  }

  @AfterEach
  void close() {
    ledger.close();
  }

  @Test
  void aTableHasOneHolderAtATime() {
    try (Lease lease = ledger.leases().take("orders", "merge")) {
      assertThatThrownBy(() -> ledger.leases().take("orders", "load"))
          .hasMessageContainingAll("Cannot load orders", "a merge holds it");
      ledger.leases().take("customers", "load").close();
      lease.confirm();
    }
    assertThat(ledger.leases().isHeld("orders")).isFalse();
  }

  @Test
  void ofManyWhoReachForADeadHoldersTableOneWins() throws Exception {
    LeaseOwner self = LeaseOwner.thisProcess();
    LeaseOwner earlierOwnerOfOurPid =
        new LeaseOwner(self.host(), self.pid(), self.startedAt() - 3_600_000);
    ExecutorService threads = Executors.newFixedThreadPool(4);
    try (Lease dead = ledger.leasesFor(earlierOwnerOfOurPid).take("orders", "merge")) {
      Callable<Optional<Lease>> attempt =
          () -> {
            try {
              return Optional.of(ledger.leases().take("orders", "merge"));
            } catch (RollforwardException refused) {
              return Optional.empty();
            }
          };
      List<Lease> winners = new ArrayList<>();
      for (Future<Optional<Lease>> outcome : threads.invokeAll(Collections.nCopies(8, attempt))) {
        outcome.get().ifPresent(winners::add);
      }

      assertThat(winners).hasSize(1);
      assertThatThrownBy(dead::confirm).hasMessageContaining("another took the table over");
      winners.get(0).close();
    } finally {
      threads.shutdown();
    }
  }

  @Test
  void aHolderOnAnotherHostKeepsTheTableUntilItsHeartbeatIsOld() {
    Lease silent = ledger.leasesFor(ELSEWHERE).take("orders", "merge");
    assertThatThrownBy(() -> ledger.leases().take("orders", "merge"))
        .hasMessageContaining("another-host");

    try (Ledger later = open(Clock.offset(NOW, Leases.EXPIRY));
        Lease successor = later.leases().take("orders", "merge")) {
      assertThatThrownBy(silent::confirm).hasMessageContaining("Cannot publish");
      BuiltDay day =
          new BuiltDay(
              Day.parse("20161206"),
              "v",
              new BuiltDay.Inputs("", "", 0, ""),
              new Counts(0, 0, 0, 0, 0, 0, 0),
              List.of(),
              "",
              false);
      assertThatThrownBy(() -> ledger.days().save(silent, day, "", false))
          .hasMessageContaining("Cannot publish");
      assertThat(ledger.days().of("orders")).isEmpty();
      silent.close();
      successor.confirm();
    }
  }

  @Test
  void arrivalsRiseEvenWhenTheClockStepsBack() {
    long first = ledger.reserveArrivals(10);
    try (Ledger earlier = open(Clock.offset(NOW, Duration.ofDays(-1)))) {
      assertThat(earlier.reserveArrivals(10)).isEqualTo(first + 10);
    }
  }

  @Test
  void aDayComesBackAsItWasSaved() {
    Map<String, String> key = new LinkedHashMap<>(Map.of("oid", "99999999999999999999"));
    key.put("pid", null);
    Check check =
        new Check(
            "row-balance",
            CheckStatus.FAIL,
            "off by one",
            List.of(new Check.Sample(key, "it's \"missing\"")));
    BuiltDay day =
        new BuiltDay(
            Day.parse("20161206"),
            "1e5",
            new BuiltDay.Inputs("007", "b", 9, "c"),
            new Counts(1, 2, 3, 4, 5, 6, 7),
            List.of(check),
            "statistics",
            true);
    try (Lease lease = ledger.leases().take("orders", "merge")) {
      ledger.days().save(lease, day.with(RejectsCheck.of(1, 0)), "", false);
      ledger.days().save(lease, day, "", false);
    }

    assertThat(ledger.days().of("orders").values()).containsExactly(day);
  }

  @Test
  void aNewerSchemaIsRefused() throws SQLException {
    try (Connection database = DriverManager.getConnection(url());
        Statement statement = database.createStatement()) {
      statement.execute("UPDATE counters SET amount = 99 WHERE counter = 'schema_version'");
    }

    assertThatThrownBy(() -> open(NOW))
        .hasMessageContainingAll("schema version 99", "Nothing was changed");
  }

  @Test
  void aWatermarkNeverGoesBackAndANewPartStartsWithTheSlowest() {
    Instant early = NOW.instant();
    Instant late = early.plusSeconds(60);
    ledger
        .watermarks()
        .advance(
            "s",
            List.of(new Watermarks.Mark("0", late, null), new Watermarks.Mark("1", early, null)));
    ledger
        .watermarks()
        .advance(
            "s",
            List.of(
                new Watermarks.Mark("0", early, null),
                new Watermarks.Mark("2", Instant.EPOCH, "cut")));
    assertThat(ledger.watermarks().slowest("s")).contains(new Watermarks.Mark("2", early, "cut"));
    ledger.watermarks().advance("s", List.of(new Watermarks.Mark("0", early, null)));
    assertThat(ledger.watermarks().slowest("s")).contains(new Watermarks.Mark("0", late, null));
  }

  @Test
  void aRejectKeepsEveryByteWhateverItsReasonQuotes() {
    ledger.keep(
        List.of(
            new Reject(
                "账.jsonl", 1, new RecordFormat(UTF_8, null), "a\0b", 1, null, null, "it has \0")));
    Reject kept = ledger.rejects().find(ledger.rejects().numbers(false, null).get(0)).orElseThrow();
    assertThat(kept.text()).isEqualTo("a\0b");
    assertThat(kept.reason()).startsWith("it has ");
  }
}
