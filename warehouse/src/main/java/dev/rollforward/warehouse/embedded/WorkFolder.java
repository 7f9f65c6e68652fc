package dev.rollforward.warehouse.embedded;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The private folder of one open warehouse, for staged files and spills. The owner holds a file
 * lock, which ends with its process. So the next process can tell which folders are abandoned.
 */
final class WorkFolder implements AutoCloseable {
  private static final String LOCK_SUFFIX = ".owner";
  // The locks of this process. Testing one of them would release it.
  private static final Set<Path> OURS = ConcurrentHashMap.newKeySet();

  private final Path folder;
  private final FileChannel ownership;

  private WorkFolder(Path folder, FileChannel ownership) {
    this.folder = folder;
    this.ownership = ownership;
  }

  /**
   * The caller must hold the {@link FolderLock}, so that no other process removes the new folder.
   */
  static WorkFolder claim(Path parent) throws IOException {
    sweep(Files.createDirectories(parent));
    Path folder = parent.resolve(UUID.randomUUID().toString());
    FileChannel ownership =
        FileChannel.open(lockOf(folder), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    ownership.lock();
    OURS.add(lockOf(folder));
    return new WorkFolder(Files.createDirectory(folder), ownership);
  }

  /** Returns an unused path in this folder. */
  Path newPath() {
    return folder.resolve(UUID.randomUUID().toString());
  }

  @Override
  public void close() {
    Disk.attempt(
        "remove " + folder,
        () -> {
          try (ownership) {
            remove(folder);
          }
          return OURS.remove(lockOf(folder));
        });
  }

  private static void sweep(Path parent) throws IOException {
    for (Path lock : Disk.list(parent)) {
      String name = Disk.nameOf(lock);
      if (name.endsWith(LOCK_SUFFIX) && !OURS.contains(lock)) {
        try (FileChannel channel = FileChannel.open(lock, StandardOpenOption.WRITE)) {
          if (channel.tryLock() != null) {
            remove(parent.resolve(name.substring(0, name.length() - LOCK_SUFFIX.length())));
          }
        } catch (NoSuchFileException | AccessDeniedException ignored) {
          // The folder's owner has just finished, or is another user.
        }
      }
    }
  }

  private static void remove(Path folder) throws IOException {
    Disk.deleteTree(folder);
    Files.deleteIfExists(lockOf(folder));
  }

  private static Path lockOf(Path folder) {
    return folder.resolveSibling(Disk.nameOf(folder) + LOCK_SUFFIX);
  }
}
