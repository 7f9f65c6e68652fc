package dev.rollforward.ledger;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

@EnabledIfEnvironmentVariable(named = TestDatabase.VARIABLE, matches = ".+")
class PostgresLedgerIT extends LedgerContract {
  private final String url = TestDatabase.newLedgerUrl();

  @Override
  LedgerAddress address() {
    return LedgerAddress.ofUrl(url);
  }

  @Override
  String url() {
    return url;
  }

  @Test
  void manyCanOpenANewLedgerAtOnce() {
    LedgerAddress empty = LedgerAddress.ofUrl(TestDatabase.newLedgerUrl());
    List<CompletableFuture<Long>> firsts =
        IntStream.range(0, 4)
            .mapToObj(
                unused ->
                    CompletableFuture.supplyAsync(
                        () -> {
                          try (Ledger ledger = Ledger.open(empty, NOW)) {
                            return ledger.reserveArrivals(10);
                          }
                        },
                        task -> new Thread(task).start()))
            .toList();
    assertThat(firsts.stream().map(CompletableFuture::join)).doesNotHaveDuplicates();
  }
}
