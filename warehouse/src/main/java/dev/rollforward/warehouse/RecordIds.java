package dev.rollforward.warehouse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollforward.model.IdChecksum;
import org.apache.commons.codec.digest.MurmurHash3;

/** Hashes the ids of log records, in the same way when they are written and when they are read. */
public final class RecordIds {
  private RecordIds() {}

  /** The ledger stores sums of these, so the hash must never change. */
  public static IdChecksum checksum(String recordId) {
    return new IdChecksum(1, MurmurHash3.hash128x64(recordId.getBytes(UTF_8))[0]);
  }
}
