package dev.rollforward.warehouse;

import dev.rollforward.model.Partition;
import dev.rollforward.model.RollforwardException;

/** A partition is not what was written, so it was not read. */
public final class DamagedPartitionException extends RollforwardException {
  private final transient Partition partition;

  public DamagedPartitionException(Damage damage) {
    super(damage.describe());
    this.partition = damage.partition();
  }

  public Partition partition() {
    return partition;
  }
}
