package dev.rollforward.warehouse.embedded;

import static java.util.Objects.requireNonNull;

import dev.rollforward.model.RollforwardException;
import dev.rollforward.warehouse.WarehouseException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;

/** File operations that survive a power cut, and the error message that they share. */
final class Disk {
  private Disk() {}

  interface Work<T> {
    T run() throws IOException;
  }

  static <T> T attempt(String action, Work<T> work) {
    try {
      return work.run();
    } catch (IOException e) {
      throw failure(action, e);
    } catch (UncheckedIOException e) {
      throw failure(action, requireNonNull(e.getCause()));
    }
  }

  private static WarehouseException failure(String action, IOException cause) {
    return new WarehouseException(
        "Cannot %s: %s.\nCheck the disk's free space and the folder's permissions, then try again."
            .formatted(action, RollforwardException.reasonOf(cause)),
        cause);
  }

  static void sync(Path fileOrFolder) throws IOException {
    try (FileChannel channel = FileChannel.open(fileOrFolder, StandardOpenOption.READ)) {
      channel.force(true);
    }
  }

  /** Renames atomically, and returns after the new name is on disk. */
  static Path rename(Path source, Path target) throws IOException {
    Path folder = createFolders(requireNonNull(target.getParent()));
    Files.move(source, target, StandardCopyOption.ATOMIC_MOVE);
    sync(folder);
    return target;
  }

  static Path write(Path temporary, Path target, String content) throws IOException {
    sync(Files.writeString(temporary, content));
    return rename(temporary, target);
  }

  static List<Path> list(Path folder) throws IOException {
    if (Files.notExists(folder, LinkOption.NOFOLLOW_LINKS)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.sorted().toList();
    }
  }

  static Path linkInto(Path folder, Path file) throws IOException {
    Path target = folder.resolve(nameOf(file));
    try {
      return Files.createLink(target, file);
    } catch (FileSystemException ignored) {
      // Some file systems have no hard links, and all limit how many a file can have.
      sync(Files.copy(file, target));
      return target;
    }
  }

  static String nameOf(Path path) {
    return requireNonNull(path.getFileName()).toString();
  }

  /** Like {@link #deleteTree}, but throws a {@link WarehouseException}. */
  static void remove(Path path) {
    try {
      deleteTree(path);
    } catch (IOException e) {
      throw failure("remove " + path, e);
    }
  }

  static void deleteTree(Path path) throws IOException {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      for (Path entry : list(path)) {
        deleteTree(entry);
      }
    }
    Files.deleteIfExists(path);
  }

  static Path createFolders(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      Path parent = createFolders(requireNonNull(folder.getParent()));
      Files.createDirectories(folder);
      sync(parent);
    }
    return folder;
  }
}
