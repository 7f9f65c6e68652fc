package dev.rollforward.benchmark;

import dev.rollforward.model.Partition;
import dev.rollforward.model.Table;
import dev.rollforward.warehouse.Session;
import dev.rollforward.warehouse.Warehouse;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/**
 * One workload on the embedded warehouse. Every contender has the same engine, limits and files.
 */
final class MergeRace {
  private static final String OURS = "rollforward";

  private final Warehouse warehouse;
  private final Race race = new Race();

  private MergeRace(Warehouse warehouse) {
    this.warehouse = warehouse;
  }

  static void run(Path folder, Workload workload) throws IOException {
    try (Warehouse warehouse = Benchmark.open(folder)) {
      MergeRace merges = new MergeRace(warehouse);
      Table whole = workload.table("whole");
      String expected = merges.addOurs(OURS, workload, whole);
      merges.addOurs(OURS + ", partial", workload.withPartialUpdates(), workload.table("partial"));
      Peers peers = new Peers(whole);
      merges.addPeer("Guide", whole, peers.guide(), expected);
      merges.addPeer("Rank", whole, peers.rank(), expected);
      merges.addPeer(
          "Copy", whole, peers.copy(), merges.checksum(whole, whole.base().on(Workload.LOAD_DAY)));
      merges.race.run("Embedded: " + workload, "Guide", "Copy");
      printDiskAdded(folder.resolve(whole.result().name()).resolve("ds=" + Workload.DAY));
    }
  }

  private String addOurs(String name, Workload workload, Table table) {
    Generator generator = new Generator(workload, table);
    generator.store(warehouse);
    String expected = Statements.checksum(warehouse, table, generator.expectedRows());
    Partition target = table.result().on(Workload.DAY);
    for (boolean continuity : List.of(false, true)) {
      race.add(
          name + (continuity ? ", continuity" : ""),
          new Race.Contender(
              () -> clear(target),
              () -> Race.merge(warehouse, Workload.rules(table, continuity)),
              () -> Race.requireSame(name, checksum(table, target), expected)));
    }
    return expected;
  }

  private void addPeer(String name, Table table, String query, String expected) {
    Partition target = table.result().on(Workload.DAY.next());
    race.add(
        name,
        new Race.Contender(
            () -> clear(target),
            () -> {
              try (Session session = warehouse.openSession()) {
                session.overwrite(
                    target,
                    Statements.writing(
                        query, table.base().on(Workload.LOAD_DAY), table.log().on(Workload.DAY)),
                    () -> {});
              }
            },
            () -> Race.requireSame(name, checksum(table, target), expected)));
  }

  /** A night has no earlier result to delete. */
  private void clear(Partition target) {
    String version = warehouse.partitions(target.table()).get(target.day());
    if (version != null) {
      warehouse.drop(target, version, () -> {});
    }
  }

  private String checksum(Table table, Partition partition) {
    return Statements.checksum(warehouse, table, "FROM " + partition.table().name(), partition);
  }

  private static void printDiskAdded(Path snapshot) throws IOException {
    long all = 0;
    long own = 0;
    try (DirectoryStream<Path> files = Files.newDirectoryStream(snapshot)) {
      for (Path file : files) {
        all += Files.size(file);
        own += Files.getAttribute(file, "unix:nlink").equals(1) ? Files.size(file) : 0;
      }
    }
    System.out.printf(
        Locale.ROOT,
        "  The day adds %.0f%% of a snapshot of %,d MB to the disk.%n",
        100.0 * own / all,
        all / 1_000_000);
  }
}
