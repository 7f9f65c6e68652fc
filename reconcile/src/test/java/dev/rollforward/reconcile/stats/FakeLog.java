package dev.rollforward.reconcile.stats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollforward.merge.check.LogCounter;
import java.time.Instant;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** A log in memory. It fails the test if the caller breaks the contract of {@link LogCounter}. */
final class FakeLog implements LogCounter {
  private final NavigableMap<Instant, String> changes = new TreeMap<>();
  private int queries;

  /** One letter for each change: I, U or D. */
  void add(Instant committed, String operations) {
    changes.merge(committed, operations, String::concat);
  }

  int queries() {
    return queries;
  }

  @Override
  public List<Operations> between(List<Instant> edges) {
    assertThat(edges).isSorted().doesNotHaveDuplicates().hasSizeGreaterThan(1);
    queries++;
    return IntStream.range(1, edges.size())
        .mapToObj(i -> String.join("", changes.subMap(edges.get(i - 1), edges.get(i)).values()))
        .map(
            letters ->
                new Operations(count(letters, 'I'), count(letters, 'U'), count(letters, 'D')))
        .toList();
  }

  private static long count(String letters, char operation) {
    return letters.chars().filter(letter -> letter == operation).count();
  }
}
