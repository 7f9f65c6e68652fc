package dev.rollforward.ingest.changelog;

import dev.rollforward.ingest.changelog.ChangeLogWriter.Arrival;
import dev.rollforward.ingest.changes.Change;
import dev.rollforward.model.CommitTime;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Pairs the before and after images of each DTS update, in any order, within a fixed amount of
 * memory.
 */
final class UpdateImagePairer {
  private static final long BUDGET_BYTES = 32L << 20;
  private static final long BYTES_PER_VALUE = 100;

  // Complete pairs stay for a while too, so that a repeated image is not reported as unpaired.
  private final Map<String, Pair> pairs = new LinkedHashMap<>();
  private final List<Image> unpaired = new ArrayList<>();
  private @Nullable String newest;
  private long bytes;

  record Image(Arrival arrival, String table, CommitTime committed, Change change) {
    boolean isBefore() {
      return change.after().isEmpty();
    }

    Reject reject(String reason) {
      return arrival.reject(table, committed, reason);
    }

    private Reject rejectAsUnpaired() {
      return reject(
          "it is the %s row of an update, and the other was not near it, or several share its id. Once both are among the rejects, retry them"
              .formatted(isBefore() ? "before" : "after"));
    }

    private long bytes() {
      return 4L * arrival.raw().text().length()
          + BYTES_PER_VALUE * (change.before().size() + change.after().size() + 5);
    }
  }

  /** The result of adding an image. */
  sealed interface Pairing {}

  record Update(Image before, Image after) implements Pairing {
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

  enum Unpaired implements Pairing {
    WAITS,
    IS_REPEAT
  }

  /**
   * A pair is ambiguous once its id has had two different before images, or two different after
   * images.
   */
  private record Pair(Image first, @Nullable Image second, boolean isAmbiguous) {
    long bytes() {
      return first.bytes() + (second == null ? 0 : second.bytes());
    }
  }

  Pairing add(Image image) {
    String key = image.table() + " " + image.committed() + " " + image.change().recordId();
    Pair known = pairs.get(key);
    newest = null;
    if (known != null && known.isAmbiguous()) {
      unpaired.add(image);
      return Unpaired.WAITS;
    }
    if (known != null
        && Stream.of(known.first(), known.second())
            .anyMatch(seen -> seen != null && seen.change().equals(image.change()))) {
      return Unpaired.IS_REPEAT;
    }
    if (known != null && known.second() == null && known.first().isBefore() != image.isBefore()) {
      put(key, new Pair(known.first(), image, false));
      return image.isBefore() ? new Update(image, known.first()) : new Update(known.first(), image);
    }
    boolean isAmbiguous = known != null && known.second() == null;
    forget(key);
    put(key, new Pair(image, isAmbiguous ? image : null, isAmbiguous));
    if (isAmbiguous) {
      unpaired.add(image);
    }
    newest = isAmbiguous ? null : key;
    return Unpaired.WAITS;
  }

  /**
   * Takes back a record if it was the last to be added and is still waiting. Returns whether it
   * did.
   */
  boolean withdraw(long arrival) {
    Pair pair = newest == null ? null : pairs.get(newest);
    if (pair == null || pair.first().arrival().number() != arrival) {
      return false;
    }
    pairs.remove(newest);
    bytes -= pair.bytes();
    return true;
  }

  /**
   * Rejects the images that have been given up on since the last call. At the end, that includes
   * all that are still waiting.
   */
  List<Reject> takeUnpaired(boolean isEnd) {
    if (isEnd) {
      List.copyOf(pairs.keySet()).forEach(this::forget);
    }
    if (unpaired.isEmpty()) {
      return List.of();
    }
    List<Reject> rejects = unpaired.stream().map(Image::rejectAsUnpaired).toList();
    unpaired.clear();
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
        unpaired.add(pair.first());
      }
    }
  }
}
