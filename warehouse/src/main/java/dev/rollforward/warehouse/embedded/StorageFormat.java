package dev.rollforward.warehouse.embedded;

import static java.util.stream.Collectors.toSet;

import dev.rollforward.model.SafeText;
import dev.rollforward.warehouse.WarehouseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** The version of the folder's layout, kept in its {@code FORMAT} file. */
final class StorageFormat {
  private static final String FILE_NAME = "FORMAT";
  private static final String WITHOUT_MANIFESTS = "1";
  private static final String VERSION = "2";

  private StorageFormat() {}

  /** Returns false for a new or an older folder, and fails for one that it cannot read. */
  static boolean isCurrent(Path folder) throws IOException {
    Path file = folder.resolve(FILE_NAME);
    String found = Files.notExists(file) ? WITHOUT_MANIFESTS : Files.readString(file).strip();
    if (!found.equals(VERSION) && !found.equals(WITHOUT_MANIFESTS)) {
      throw new WarehouseException(
          "Cannot open the warehouse in %s: it has format %s, and this rollforward reads format %s.\nNothing was changed. Use the newer rollforward that wrote it."
              .formatted(folder, SafeText.excerpt(found), VERSION));
    }
    return found.equals(VERSION);
  }

  /**
   * Gives each partition a manifest of the files that it has now. The version is written last, so
   * the next process finishes an upgrade that was killed. The caller must hold the folder's lock.
   */
  static Path upgrade(
      Path folder, WorkFolder work, Function<List<Path>, Map<String, Manifest.Entry>> describe)
      throws IOException {
    if (isCurrent(folder)) {
      return folder;
    }
    for (Path table : Disk.list(folder)) {
      if (Files.isDirectory(table) && !Disk.nameOf(table).startsWith(".")) {
        addManifests(table, work, describe);
      }
    }
    return Disk.write(work.newPath(), folder.resolve(FILE_NAME), VERSION + "\n");
  }

  private static void addManifests(
      Path table, WorkFolder work, Function<List<Path>, Map<String, Manifest.Entry>> describe)
      throws IOException {
    // A file that many days share is read once. Its name is the same in all of them.
    Map<String, Manifest.Entry> known = new HashMap<>();
    for (Path partition : Disk.list(table)) {
      Path manifest = partition.resolve(Manifest.FILE_NAME);
      List<Path> files = Generation.dataFilesIn(partition);
      if (!files.isEmpty() && Files.notExists(manifest)) {
        known.putAll(
            describe.apply(
                files.stream().filter(file -> !known.containsKey(Disk.nameOf(file))).toList()));
        known.keySet().retainAll(files.stream().map(Disk::nameOf).collect(toSet()));
        String name = Disk.nameOf(table) + "/" + Disk.nameOf(partition);
        Disk.write(work.newPath(), manifest, new Manifest(name, new TreeMap<>(known)).text());
      }
    }
  }
}
