package dev.rollforward.warehouse.embedded;

import dev.rollforward.warehouse.RowWriter;
import dev.rollforward.warehouse.WarehouseException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Passes rows to an appender on another thread, so that the caller can prepare the next rows
 * meanwhile. It holds two batches at most. A row's error is thrown by a later call.
 */
final class BackgroundWriter implements RowWriter {
  // DuckDB stores this many rows at a time.
  private static final int BATCH_ROWS = 2048;
  private static final long BATCH_BYTES = 16 << 20;
  private static final int BYTES_PER_VALUE = 32;

  // The driver lets only the thread that opened an appender use it.
  private final ExecutorService thread =
      Executors.newSingleThreadExecutor(
          task -> {
            Thread appending = new Thread(task, "append");
            appending.setDaemon(true);
            return appending;
          });
  private final DuckDbAppender appender;
  private CompletableFuture<Void> writing = CompletableFuture.completedFuture(null);
  private List<@Nullable Object[]> batch = new ArrayList<>();
  private long batchBytes;

  BackgroundWriter(Supplier<DuckDbAppender> open) {
    try {
      this.appender = await(CompletableFuture.supplyAsync(open, thread));
    } catch (WarehouseException e) {
      thread.shutdown();
      throw e;
    }
  }

  /** The row must not be changed afterwards. */
  @Override
  public void write(@Nullable Object[] row) {
    batch.add(row);
    for (Object value : row) {
      batchBytes += BYTES_PER_VALUE + lengthOf(value);
    }
    if (batch.size() == BATCH_ROWS || batchBytes >= BATCH_BYTES) {
      sendBatch();
    }
  }

  private static int lengthOf(@Nullable Object value) {
    if (value instanceof String text) {
      return text.length();
    }
    return value instanceof byte[] bytes ? bytes.length : 0;
  }

  private void sendBatch() {
    List<@Nullable Object[]> rows = batch;
    batch = new ArrayList<>();
    batchBytes = 0;
    await(writing);
    writing = CompletableFuture.runAsync(() -> appender.write(rows), thread);
  }

  @Override
  public void finish() {
    sendBatch();
    await(writing);
  }

  @Override
  public void close() {
    try {
      await(CompletableFuture.runAsync(appender::close, thread));
    } finally {
      thread.shutdown();
    }
  }

  private static <T extends @Nullable Object> T await(CompletableFuture<T> work) {
    try {
      return work.join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException error ? error : e;
    }
  }
}
