package dev.rollforward.ingest.datahub;

import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.commons.codec.digest.DigestUtils;

/** Chooses the active shard for a partition key. */
final class ShardRouter {
  private final List<Shard> active;
  private final TreeMap<BigInteger, String> ranges = new TreeMap<>();

  ShardRouter(List<Shard> shards) {
    this.active = shards.stream().filter(Shard::isActive).toList();
    if (active.isEmpty()) {
      throw new TopicException("it has no active shard.\nLook at the topic in DataHub's console.");
    }
    for (Shard shard : active) {
      if (shard.firstHash() != null) {
        ranges.put(shard.firstHash(), shard.id());
      }
    }
  }

  /**
   * Routes by key range, so that a split or a merge moves a key only from a shard to its child. A
   * topic without ranges uses the plugin's rule: the key's hash code modulo the number of shards.
   */
  String shardOf(String key) {
    Map.Entry<BigInteger, String> range =
        ranges.size() == active.size()
            ? ranges.floorEntry(new BigInteger(1, DigestUtils.md5(key)))
            : null;
    return range == null
        ? active.get(Math.floorMod(key.hashCode(), active.size())).id()
        : range.getValue();
  }
}
