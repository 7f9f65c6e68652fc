package dev.rollforward.warehouse.embedded;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.rollforward.model.Partition;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One version of a partition: the data files that are there, and the manifest that says which
 * should be.
 *
 * @param manifest null if it is missing, has changed, or is another partition's
 */
record Generation(Partition partition, List<Path> files, @Nullable Manifest manifest) {
  /** How a file differs from the manifest, as the end of a sentence. */
  record Mismatch(String fileName, String problem) {}

  static Generation read(Partition partition, Path folder) throws IOException {
    Optional<Manifest> manifest =
        Files.isDirectory(folder) ? Manifest.read(folder) : Optional.empty();
    return new Generation(
        partition,
        dataFilesIn(folder),
        manifest.filter(found -> found.partition().equals(partition.toString())).orElse(null));
  }

  /** Empty for a link that leads nowhere. */
  static List<Path> dataFilesIn(Path folder) throws IOException {
    return Files.isDirectory(folder)
        ? Disk.list(folder).stream().filter(Definitions::isDataFile).toList()
        : List.of();
  }

  /** The same generation, with its files linked into another folder. */
  Generation linkedInto(Path folder) throws IOException {
    Files.createDirectories(folder);
    List<Path> linked = new ArrayList<>();
    for (Path file : files) {
      linked.add(Disk.linkInto(folder, file));
    }
    return new Generation(partition, linked, manifest);
  }

  /** The manifest's entries for some of the files, which must have been found whole. */
  Map<String, Manifest.Entry> entriesOf(Collection<Path> some) {
    Map<String, Manifest.Entry> entries = new TreeMap<>(requireNonNull(manifest).files());
    entries.keySet().retainAll(some.stream().map(Disk::nameOf).collect(toSet()));
    return entries;
  }

  /** Compares every file's name and size, and the checksums of the chosen files. */
  List<Mismatch> mismatches(Predicate<Path> isRead) {
    if (manifest == null) {
      return List.of(
          new Mismatch(Manifest.FILE_NAME, "is missing, has changed, or is another partition's"));
    }
    Set<String> present = files.stream().map(Disk::nameOf).collect(toSet());
    return Stream.concat(
            manifest.files().keySet().stream()
                .filter(name -> !present.contains(name))
                .map(name -> new Mismatch(name, "is missing")),
            files.parallelStream()
                .flatMap(
                    file ->
                        Disk.attempt("read " + file, () -> compare(file, isRead.test(file)))
                            .stream())
                .toList()
                .stream())
        .toList();
  }

  private Optional<Mismatch> compare(Path file, boolean isRead) throws IOException {
    String name = Disk.nameOf(file);
    Manifest.Entry written = requireNonNull(manifest).files().get(name);
    if (written == null) {
      return Optional.of(new Mismatch(name, "is not in the manifest"));
    }
    long bytes = Files.size(file);
    if (bytes != written.bytes()) {
      return Optional.of(
          new Mismatch(
              name, "has %s bytes, but %s were written".formatted(bytes, written.bytes())));
    }
    return isRead && Manifest.checksumOf(file) != written.checksum()
        ? Optional.of(new Mismatch(name, "has changed since it was written"))
        : Optional.empty();
  }
}
