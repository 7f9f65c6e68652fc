package dev.rollforward.warehouse.embedded;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Set;

/** Keeps a set of names for each source table, as empty files in a folder of that table's name. */
record NameSets(Path root) {
  private interface Change {
    void apply(Path file) throws IOException;
  }

  Set<String> of(String table) {
    Path folder = root.resolve(table);
    return Disk.attempt("list " + folder, () -> Disk.list(folder)).stream()
        .map(Disk::nameOf)
        .collect(toSet());
  }

  /** The names are on disk when this returns. */
  void add(String table, Collection<String> names) {
    change(table, names, file -> Files.write(file, new byte[0]));
  }

  void remove(String table, Collection<String> names) {
    change(table, names, Files::deleteIfExists);
  }

  private void change(String table, Collection<String> names, Change change) {
    if (names.isEmpty()) {
      return;
    }
    Path folder = root.resolve(table);
    Disk.attempt(
        "write to " + folder,
        () -> {
          Disk.createFolders(folder);
          for (String name : names) {
            change.apply(folder.resolve(name));
          }
          Disk.sync(folder);
          return folder;
        });
  }
}
