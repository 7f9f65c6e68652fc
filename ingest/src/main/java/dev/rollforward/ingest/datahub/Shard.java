package dev.rollforward.ingest.datahub;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A shard as the service lists it.
 *
 * @param firstHash the start of its key range; null if the topic has no key ranges
 */
record Shard(
    String id,
    boolean isActive,
    boolean isClosed,
    List<String> parents,
    @Nullable BigInteger firstHash) {
  /** Sorts the shards so that each comes after those from which it was split or merged. */
  static List<Shard> parentsFirst(List<Shard> shards) {
    Map<String, Shard> waiting = new LinkedHashMap<>();
    shards.forEach(shard -> waiting.put(shard.id(), shard));
    List<Shard> ordered = new ArrayList<>();
    shards.forEach(shard -> place(shard.id(), waiting, ordered));
    return ordered;
  }

  private static void place(String id, Map<String, Shard> waiting, List<Shard> ordered) {
    Shard shard = waiting.remove(id);
    if (shard != null) {
      shard.parents().forEach(parent -> place(parent, waiting, ordered));
      ordered.add(shard);
    }
  }
}
