package dev.rollforward.warehouse.embedded;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;

/** Syncs files to disk while they are being written, so that the final sync is quick. */
final class BackgroundSync {
  private static final long PAUSE_MILLIS = 50;

  private BackgroundSync() {}

  /**
   * Fails if a background sync failed, because the operating system reports a lost write only once.
   */
  static Path during(Path folder, Runnable writing) {
    CompletableFuture<Boolean> written = new CompletableFuture<>();
    CompletableFuture<Void> syncing =
        CompletableFuture.runAsync(
            () -> syncUntil(written, folder), task -> new Thread(task, "sync").start());
    try {
      writing.run();
    } finally {
      written.complete(true);
    }
    try {
      syncing.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException error ? error : e;
    }
    return folder;
  }

  private static void syncUntil(CompletableFuture<Boolean> written, Path folder) {
    Map<Path, Long> syncedBytes = new HashMap<>();
    try {
      while (!written.copy().completeOnTimeout(false, PAUSE_MILLIS, TimeUnit.MILLISECONDS).join()) {
        for (Path file : Disk.list(folder)) {
          Long bytes = Files.size(file);
          if (!bytes.equals(syncedBytes.put(file, bytes))) {
            Disk.sync(file);
          }
        }
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
