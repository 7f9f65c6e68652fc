package dev.rollforward.warehouse.embedded;

import static java.util.Objects.requireNonNull;

import dev.rollforward.model.Day;
import dev.rollforward.model.Fingerprint;
import dev.rollforward.model.Partition;
import dev.rollforward.model.StoredTable;
import dev.rollforward.warehouse.WarehouseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Manages the files of each partition. {@code <table>/ds=<day>} is a symbolic link to a
 * <em>generation</em> folder, so one rename replaces all of a partition's files. A file never
 * changes, and a file name is never reused.
 */
final class PartitionStore {
  private static final Pattern PARTITION = Pattern.compile("ds=(\\d{8})");

  private static final String GENERATIONS = ".generations";
  private static final String DROPPED = "dropped";

  private final Path root;
  private final WorkFolder work;

  PartitionStore(Path root, WorkFolder work) {
    this.root = root;
    this.work = work;
  }

  NavigableMap<Day, String> versions(StoredTable table) {
    return locked(
        "list the partitions of " + table.name(),
        () -> {
          NavigableMap<Day, String> versions = new TreeMap<>();
          for (Path link : Disk.list(root.resolve(table.name()))) {
            Matcher name = PARTITION.matcher(Disk.nameOf(link));
            if (name.matches()) {
              versions.put(Day.parse(name.group(1)), versionOf(link));
            }
          }
          return versions;
        });
  }

  /**
   * Links a partition's current files into a new folder, where they stay readable after the
   * partition is replaced.
   */
  List<Path> pin(Partition partition, Path folder) {
    return locked(
        "read " + partition,
        () -> {
          Files.createDirectories(folder);
          List<Path> pinned = new ArrayList<>();
          for (Path file : filesOf(linkOf(partition))) {
            pinned.add(Disk.linkInto(folder, file));
          }
          if (pinned.isEmpty()) {
            throw new WarehouseException("Cannot read " + partition + ": it has no files.");
          }
          return pinned;
        });
  }

  /** Returns a partition's current files. They are gone once the partition is replaced. */
  List<Path> files(Partition partition) {
    return locked("read " + partition, () -> filesOf(linkOf(partition)));
  }

  /** Publishes a staged folder as the partition, and returns the new version. */
  String replace(Partition partition, Path staged, Runnable fence) {
    String action = "publish " + partition;
    Disk.attempt(action, () -> syncAll(staged));
    return locked(
        action,
        () -> {
          fence.run();
          return publish(partition, staged);
        });
  }

  /** Moves one file into a partition. */
  void add(Partition partition, Path file, String name) {
    String action = "append to " + partition;
    Path staged = work.newPath();
    Disk.attempt(
        action,
        () -> {
          Files.move(file, Files.createDirectory(staged).resolve(name));
          return syncAll(staged);
        });
    locked(
        action,
        () -> {
          Path link = linkOf(partition);
          if (Files.notExists(link, LinkOption.NOFOLLOW_LINKS)) {
            return publish(partition, staged);
          }
          Disk.rename(staged.resolve(name), link.toRealPath().resolve(name));
          Files.delete(staged);
          return name;
        });
  }

  int countFiles(Partition partition) {
    return locked("list " + partition, () -> filesOf(linkOf(partition)).size());
  }

  /**
   * Replaces some of a partition's files with the staged file. Does nothing if one of them is
   * already gone.
   */
  void exchange(Partition partition, Set<String> replaced, Path staged) {
    String action = "compact " + partition;
    Disk.attempt(action, () -> syncAll(staged));
    locked(
        action,
        () -> {
          List<Path> files = filesOf(linkOf(partition));
          if (!files.stream().map(Disk::nameOf).toList().containsAll(replaced)) {
            return "";
          }
          for (Path file : files) {
            if (!replaced.contains(Disk.nameOf(file))) {
              Disk.sync(Disk.linkInto(staged, file));
            }
          }
          Disk.sync(staged);
          return publish(partition, staged);
        });
  }

  boolean drop(Partition partition, String version, Runnable fence) {
    return locked(
        "drop " + partition,
        () -> {
          Path link = linkOf(partition);
          if (!versionOf(link).equals(version)) {
            return false;
          }
          fence.run();
          // The link is kept as a marker of the drop. Without it, a sweep could not tell a dropped
          // partition from one whose link was lost, and must leave the files.
          Path generations = generationsOf(partition);
          Disk.rename(link, generations.resolve(DROPPED + UUID.randomUUID()));
          Disk.sync(requireNonNull(link.getParent()));
          Disk.deleteTree(Files.move(generations, work.newPath()));
          return true;
        });
  }

  /** Removes the generations that a killed process had replaced or dropped. */
  void sweep(String table) {
    locked(
        "tidy " + table,
        () -> {
          for (Path day : Disk.list(root.resolve(GENERATIONS).resolve(table))) {
            Path link = root.resolve(table).resolve("ds=" + Disk.nameOf(day));
            if (Files.isSymbolicLink(link)) {
              deleteAllBut(day, Disk.nameOf(Files.readSymbolicLink(link)));
            } else if (Disk.list(day).stream()
                .anyMatch(entry -> Disk.nameOf(entry).startsWith(DROPPED))) {
              Disk.deleteTree(Files.move(day, work.newPath()));
            }
          }
          return table;
        });
  }

  void drop(StoredTable table) {
    Disk.remove(root.resolve(table.name()));
    Disk.remove(root.resolve(GENERATIONS).resolve(table.name()));
  }

  private String publish(Partition partition, Path staged) throws IOException {
    Path link = linkOf(partition);
    Path generations = generationsOf(partition);
    Path generation = Disk.rename(staged, generations.resolve(UUID.randomUUID().toString()));
    if (Files.isDirectory(link, LinkOption.NOFOLLOW_LINKS)) {
      // A backup tool turned the link into a folder. A rename cannot replace a folder, so move it
      // away first.
      Disk.rename(link, generations.resolve(UUID.randomUUID().toString()));
    }
    Path relative = requireNonNull(link.getParent()).relativize(generation);
    Disk.rename(Files.createSymbolicLink(work.newPath(), relative), link);
    deleteAllBut(generations, Disk.nameOf(generation));
    return versionOf(link);
  }

  private static void deleteAllBut(Path generations, String present) throws IOException {
    for (Path other : Disk.list(generations)) {
      if (!Disk.nameOf(other).equals(present)) {
        Disk.deleteTree(other);
      }
    }
  }

  private Path generationsOf(Partition partition) {
    return root.resolve(Path.of(GENERATIONS, partition.table().name(), partition.day().toString()));
  }

  private <T> T locked(String action, Disk.Work<T> task) {
    return Disk.attempt(action, () -> FolderLock.holding(root, task));
  }

  private Path linkOf(Partition partition) {
    return root.resolve(partition.table().name()).resolve("ds=" + partition.day());
  }

  private static String versionOf(Path link) throws IOException {
    return Fingerprint.of(filesOf(link).stream().map(Disk::nameOf).toList());
  }

  private static List<Path> filesOf(Path link) throws IOException {
    return Disk.list(link).stream().filter(Definitions::isDataFile).toList();
  }

  private static Path syncAll(Path folder) throws IOException {
    for (Path file : Disk.list(folder)) {
      Disk.sync(file);
    }
    Disk.sync(folder);
    return folder;
  }
}
