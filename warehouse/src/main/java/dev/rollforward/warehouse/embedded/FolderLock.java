package dev.rollforward.warehouse.embedded;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** Lets only one thread, across all processes, list or change a partition's files at a time. */
final class FolderLock {
  // Closing any channel to a file releases the whole process's lock on it, so threads must take
  // turns.
  private static final Object THIS_PROCESS = new Object();

  private final Path file;

  FolderLock(Path folder) {
    this.file = folder.resolve(".lock");
  }

  <T> T holding(Disk.Work<T> work) throws IOException {
    synchronized (THIS_PROCESS) {
      try (FileChannel channel =
          FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
        channel.lock();
        return work.run();
      }
    }
  }
}
