package dev.rollforward.warehouse.embedded;

import com.sun.management.OperatingSystemMXBean;
import dev.rollforward.warehouse.WarehouseException;
import java.lang.management.ManagementFactory;
import java.util.function.LongConsumer;

/**
 * The current memory limit of one DuckDB, which all its connections share.
 *
 * <p>DuckDB works on 2,048 rows at a time, whatever their size, and cannot spill those to disk. So
 * very large or very wide rows need a higher limit. DuckDB fills whatever it is given, so the limit
 * is raised only after a statement has failed, and it falls back when the last connection closes.
 */
final class MemoryLimit {
  private final EngineLimits limits;
  private long bytes;
  private int connections;

  MemoryLimit(EngineLimits limits) {
    this.limits = limits;
    this.bytes = limits.memoryBytes();
  }

  synchronized void connectionOpened() {
    connections++;
  }

  /**
   * Doubles the limit, up to half of the machine's memory. Returns false if it cannot be raised.
   *
   * @param apply gives DuckDB the new limit
   */
  synchronized boolean raise(LongConsumer apply) {
    long raised = limits.mayRaiseMemory() ? Math.min(2 * bytes, machineBytes() / 2) : bytes;
    if (raised <= bytes) {
      return false;
    }
    apply.accept(raised);
    bytes = raised;
    return true;
  }

  synchronized void connectionClosing(LongConsumer apply) {
    connections--;
    if (connections == 0 && bytes > limits.memoryBytes()) {
      try {
        apply.accept(limits.memoryBytes());
        bytes = limits.memoryBytes();
      } catch (WarehouseException ignored) {
        // The connection's work is done, so it must not fail. The next connection tries again.
      }
    }
  }

  /** In a container, this is the container's limit. */
  private static long machineBytes() {
    return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize();
  }
}
