package dev.rollforward.ingest.changes;

import dev.rollforward.model.CommitTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Pairs the two rows of each DTS update, in any order, within a fixed amount of memory. */
final class UpdateImagePairer {
  private static final long BUDGET_BYTES = 32L << 20;
  private static final long BYTES_PER_VALUE = 100;

  // Whole pairs stay for a while too, so that a repeat of one half is not taken for a lone one.
  private final Map<String, Pair> pairs = new LinkedHashMap<>();
  private final List<Half> lone = new ArrayList<>();
  private @Nullable String newest;
  private long bytes;

  record Half(ChangeLogWriter.Arrival arrival, String table, CommitTime committed, Change change) {
    boolean isBefore() {
      return change.after().isEmpty();
    }

    Reject reject(String reason) {
      return arrival.reject(table, committed, reason);
    }

    private long bytes() {
      return 4L * arrival.raw().text().length()
          + BYTES_PER_VALUE * (change.before().size() + change.after().size() + 5);
    }
  }

  /** What became of a half. */
  sealed interface Outcome {}

  record Whole(Half before, Half after) implements Outcome {
    Change change() {
      return new Change(
          "U",
          after.change().recordId(),
          before.change().before(),
          after.change().after(),
          true,
          null);
    }
  }

  enum NotWhole implements Outcome {
    WAITS,
    IS_REPEAT
  }

  /** A contested id has had two different halves on one side, so none of its pairs is sure. */
  private record Pair(Half first, @Nullable Half second, boolean isContested) {
    long bytes() {
      return first.bytes() + (second == null ? 0 : second.bytes());
    }
  }

  Outcome add(Half half) {
    String key = half.table() + " " + half.committed() + " " + half.change().recordId();
    Pair known = pairs.get(key);
    newest = null;
    if (known != null && known.isContested()) {
      lone.add(half);
      return NotWhole.WAITS;
    }
    if (known != null
        && Stream.of(known.first(), known.second())
            .anyMatch(seen -> seen != null && seen.change().equals(half.change()))) {
      return NotWhole.IS_REPEAT;
    }
    if (known != null && known.second() == null && known.first().isBefore() != half.isBefore()) {
      put(key, new Pair(known.first(), half, false));
      return half.isBefore() ? new Whole(half, known.first()) : new Whole(known.first(), half);
    }
    boolean isContested = known != null && known.second() == null;
    forget(key);
    put(key, new Pair(half, isContested ? half : null, isContested));
    if (isContested) {
      lone.add(half);
    }
    newest = isContested ? null : key;
    return NotWhole.WAITS;
  }

  /** Takes back a record that is waiting and was the last to be added. Returns whether it was. */
  boolean withdraw(long arrival) {
    Pair pair = newest == null ? null : pairs.get(newest);
    if (pair == null || pair.first().arrival().number() != arrival) {
      return false;
    }
    pairs.remove(newest);
    bytes -= pair.bytes();
    return true;
  }

  /** The halves that were given up on since the last call. At the end, that is all that wait. */
  List<Reject> takeLone(boolean isEnd) {
    if (isEnd) {
      List.copyOf(pairs.keySet()).forEach(this::forget);
    }
    if (lone.isEmpty()) {
      return List.of();
    }
    List<Reject> rejects =
        lone.stream()
            .map(
                half ->
                    half.reject(
                        "it is the %s row of an update, and the other was not near it, or several share its id. Once both are among the rejects, retry them"
                            .formatted(half.isBefore() ? "before" : "after")))
            .toList();
    lone.clear();
    return rejects;
  }

  private void put(String key, Pair pair) {
    Pair replaced = pairs.put(key, pair);
    bytes += pair.bytes() - (replaced == null ? 0 : replaced.bytes());
    while (bytes > BUDGET_BYTES && pairs.size() > 1) {
      forget(pairs.keySet().iterator().next());
    }
  }

  private void forget(String key) {
    Pair pair = pairs.remove(key);
    if (pair != null) {
      bytes -= pair.bytes();
      if (pair.second() == null) {
        lone.add(pair.first());
      }
    }
  }
}
