package dev.rollforward.warehouse.embedded;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import dev.rollforward.model.Partition;
import dev.rollforward.sql.ParquetStatements;
import dev.rollforward.warehouse.DamagedPartitionException;
import dev.rollforward.warehouse.WarehouseException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.ToLongFunction;

/**
 * Joins the small files that many appends leave in a partition. It blocks neither appends nor
 * readers.
 */
final class Compactor {
  private static final int FILES_PER_ROUND = 16;
  private static final long SMALL_BYTES = 16L << 20;

  private final PartitionStore store;
  private final Inspector inspector;
  private final DuckDb engine;
  private final WorkFolder work;

  Compactor(PartitionStore store, Inspector inspector, DuckDb engine, WorkFolder work) {
    this.store = store;
    this.inspector = inspector;
    this.engine = engine;
    this.work = work;
  }

  void compact(Partition partition) {
    Path folder = work.newPath();
    try {
      if (store.current(partition).files().size() >= FILES_PER_ROUND) {
        Generation pinned = store.pin(partition, folder).orElse(null);
        for (List<Path> files : groupsToJoin(pinned == null ? List.of() : pinned.files())) {
          // The joined file gets a new checksum, which would hide any damage in its parts.
          inspector.requireWhole(requireNonNull(pinned), files::contains);
          join(
              partition,
              files,
              Files.createDirectory(folder.resolve(UUID.randomUUID().toString())));
        }
      }
    } catch (IOException | WarehouseException | DamagedPartitionException ignored) {

      // The rows are already stored, so the append must not fail. The next append compacts again.
    } finally {
      Disk.remove(folder);
    }
  }

  private void join(Partition partition, List<Path> files, Path staged) {
    Path joined = staged.resolve(Definitions.newFileName(Definitions.tagOf(files.get(0))));
    try (DuckDbConnection connection = engine.connect()) {
      connection.execute(
          ParquetStatements.joinFiles(
              files.stream().map(Path::toString).toList(), joined.toString()));
      store.exchange(
          partition,
          files.stream().map(Disk::nameOf).collect(toSet()),
          staged,
          Manifest.describe(connection, List.of(joined)));
    }
  }

  /** Only files with the same columns are joined. */
  private static List<List<Path>> groupsToJoin(List<Path> files) throws IOException {
    Map<Path, Long> sizes = new HashMap<>();
    for (Path file : files) {
      sizes.put(file, Files.size(file));
    }
    sizes.values().removeIf(size -> size >= SMALL_BYTES);
    return sizes.keySet().stream().collect(groupingBy(Definitions::tagOf)).values().stream()
        .filter(alike -> alike.size() >= FILES_PER_ROUND)
        .map(alike -> withoutOutliers(alike, sizes))
        .toList();
  }

  /**
   * Leaves out a file that is larger than all the smaller files together, so that no row is
   * rewritten often.
   */
  private static List<Path> withoutOutliers(List<Path> files, Map<Path, Long> sizes) {
    ToLongFunction<Path> size = file -> requireNonNull(sizes.get(file));
    List<Path> bySize = new ArrayList<>(files);
    bySize.sort(Comparator.comparingLong(size));
    while (bySize.size() > 2
        && 2 * size.applyAsLong(bySize.get(bySize.size() - 1))
            > bySize.stream().mapToLong(size).sum()) {
      bySize.remove(bySize.size() - 1);
    }
    return bySize;
  }
}
