package dev.rollforward.warehouse.embedded;

/**
 * The memory and the threads that DuckDB may use. Beyond the memory limit it spills to disk.
 *
 * @param mayRaiseMemory whether a statement that cannot run within the limit gets more memory
 */
public record EngineLimits(long memoryBytes, int threads, boolean mayRaiseMemory) {
  public static final long DEFAULT_MEMORY_BYTES = 1_000_000_000L;
  private static final long BYTES_PER_THREAD = 250_000_000L;

  public EngineLimits(long memoryBytes, int threads) {
    this(memoryBytes, threads, false);
  }

  /** Uses one thread for each 250 MB of memory, but no more threads than the machine has cores. */
  public static EngineLimits forMemory(long memoryBytes) {
    long affordable = Math.max(1, memoryBytes / BYTES_PER_THREAD);
    return new EngineLimits(
        memoryBytes, (int) Math.min(affordable, Runtime.getRuntime().availableProcessors()));
  }
}
