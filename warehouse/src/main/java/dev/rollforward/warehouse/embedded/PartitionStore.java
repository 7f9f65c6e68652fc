package dev.rollforward.warehouse.embedded;

import static java.util.Objects.requireNonNull;

import dev.rollforward.model.Day;
import dev.rollforward.model.Fingerprint;
import dev.rollforward.model.Partition;
import dev.rollforward.model.StoredTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Manages the files of each partition. {@code <table>/ds=<day>} is a symbolic link to a
 * <em>generation</em> folder, so one rename replaces a partition's files and their manifest. A file
 * never changes, and a file name is never reused.
 */
final class PartitionStore {
  private static final Pattern PARTITION = Pattern.compile("ds=(\\d{8})");

  private static final String GENERATIONS = ".generations";
  private static final String DAMAGED = ".damaged";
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
   * partition is replaced. Empty if there is no such partition.
   */
  Optional<Generation> pin(Partition partition, Path folder) {
    return locked(
        "read " + partition,
        () ->
            exists(partition) ? Optional.of(read(partition).linkedInto(folder)) : Optional.empty());
  }

  /**
   * Returns a partition's current generation. Its files are gone once the partition is replaced.
   */
  Generation current(Partition partition) {
    return locked("read " + partition, () -> read(partition));
  }

  /**
   * Publishes a staged folder, which has these files, as the partition. Returns the new version.
   */
  String replace(
      Partition partition, Path staged, Map<String, Manifest.Entry> files, Runnable fence) {
    String action = "publish " + partition;
    Disk.attempt(
        action,
        () -> {
          Files.writeString(
              staged.resolve(Manifest.FILE_NAME), Manifest.of(partition, files).text());
          return syncAll(staged);
        });
    return locked(
        action,
        () -> {
          fence.run();
          return publish(partition, staged);
        });
  }

  /**
   * Adds the staged files to a partition, in the place of some of its files. Does nothing if one of
   * those is already gone. Damage that the partition has stays visible.
   */
  void exchange(
      Partition partition, Set<String> replaced, Path staged, Map<String, Manifest.Entry> added) {
    String action = "append to " + partition;
    Disk.attempt(action, () -> syncAll(staged));
    locked(
        action,
        () -> {
          Generation old = read(partition);
          if (!old.files().stream().map(Disk::nameOf).toList().containsAll(replaced)) {
            return "";
          }
          if (!exists(partition) && Files.isDirectory(generationsOf(partition))) {
            // The link may have been lost, and then these files are the only copy.
            Disk.rename(
                generationsOf(partition),
                root.resolve(DAMAGED)
                    .resolve(partition.toString())
                    .resolve(UUID.randomUUID().toString()));
          }
          Manifest manifest = exists(partition) ? old.manifest() : Manifest.of(partition, Map.of());
          return publishWith(
              old,
              replaced,
              staged,
              manifest == null ? null : manifest.exchanging(replaced, added));
        });
  }

  /**
   * Takes files out of a partition, and keeps them under {@code .damaged}.
   *
   * @param describe makes the entries of the files that stay, if the manifest is lost
   */
  void setAside(Partition partition, Function<List<Path>, Map<String, Manifest.Entry>> describe) {
    locked(
        "repair " + partition,
        () -> {
          Generation old = read(partition);
          Map<String, Manifest.Entry> whole =
              new TreeMap<>(
                  old.manifest() == null ? describe.apply(old.files()) : old.manifest().files());
          old.mismatches(file -> true).forEach(mismatch -> whole.remove(mismatch.fileName()));
          Path kept =
              Disk.createFolders(
                  root.resolve(DAMAGED)
                      .resolve(partition.toString())
                      .resolve(UUID.randomUUID().toString()));
          Set<String> removed = new HashSet<>();
          for (Path file : old.files()) {
            if (!whole.containsKey(Disk.nameOf(file))) {
              removed.add(Disk.nameOf(Disk.linkInto(kept, file)));
            }
          }
          Disk.sync(kept);
          if (whole.isEmpty()) {
            return unlink(partition);
          }
          return publishWith(
              old, removed, Files.createDirectory(work.newPath()), Manifest.of(partition, whole));
        });
  }

  /** Publishes the staged files together with the old files that are not removed. */
  private String publishWith(
      Generation old, Set<String> removed, Path staged, @Nullable Manifest manifest)
      throws IOException {
    for (Path file : old.files()) {
      if (!removed.contains(Disk.nameOf(file))) {
        Disk.linkInto(staged, file);
      }
    }
    if (manifest != null) {
      Disk.sync(Files.writeString(staged.resolve(Manifest.FILE_NAME), manifest.text()));
    }
    Disk.sync(staged);
    return publish(old.partition(), staged);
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
          unlink(partition);
          return true;
        });
  }

  private Path unlink(Partition partition) throws IOException {
    // The link is kept as a marker of the drop. Without it, a sweep could not tell a dropped
    // partition from one whose link was lost, and must leave the files.
    Path link = linkOf(partition);
    Path generations = generationsOf(partition);
    Disk.rename(link, generations.resolve(DROPPED + UUID.randomUUID()));
    Disk.sync(requireNonNull(link.getParent()));
    Disk.deleteTree(Files.move(generations, work.newPath()));
    return link;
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

  private boolean exists(Partition partition) {
    return Files.exists(linkOf(partition), LinkOption.NOFOLLOW_LINKS);
  }

  private Generation read(Partition partition) throws IOException {
    return Generation.read(partition, linkOf(partition));
  }

  private static String versionOf(Path link) throws IOException {
    return Fingerprint.of(Generation.dataFilesIn(link).stream().map(Disk::nameOf).toList());
  }

  private static Path syncAll(Path folder) throws IOException {
    for (Path file : Disk.list(folder)) {
      Disk.sync(file);
    }
    Disk.sync(folder);
    return folder;
  }
}
