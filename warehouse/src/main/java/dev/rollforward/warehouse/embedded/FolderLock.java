package dev.rollforward.warehouse.embedded;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;

/** Lets only one thread, across all processes, list or change a partition's files at a time. */
final class FolderLock {
  // Closing any channel to a file releases the whole process's lock on it, so threads must take
  // turns.
  private static final Object THIS_PROCESS = new Object();

  private FolderLock() {}

  static <T> T holding(Path folder, Disk.Work<T> work) throws IOException {
    synchronized (THIS_PROCESS) {
      try (FileChannel channel = FileChannel.open(folder.resolve(".lock"), CREATE, WRITE)) {
        channel.lock();
        return work.run();
      }
    }
  }
}
