package dev.rollforward.model;

/**
 * A number of records, and the sum of their ids' hashes. The order of the records does not matter,
 * so the checksum of some of them can be taken away from that of all.
 */
public record IdChecksum(long records, long sum) {
  /** Two sums below this can be added in the ledger's SQL without an overflow. */
  public static final long MODULUS = 1L << 62;

  public static final IdChecksum NONE = new IdChecksum(0, 0);

  public IdChecksum {
    sum = Math.floorMod(sum, MODULUS);
  }

  public IdChecksum plus(IdChecksum other) {
    return new IdChecksum(records + other.records, sum + other.sum);
  }

  public IdChecksum minus(IdChecksum other) {
    return new IdChecksum(records - other.records, sum - other.sum);
  }
}
