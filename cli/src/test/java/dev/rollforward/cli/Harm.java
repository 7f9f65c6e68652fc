package dev.rollforward.cli;

import static java.util.stream.Collectors.toCollection;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** The things that can happen to a home folder. */
enum Harm {
  FLIP_A_BIT,
  CUT_A_FILE,
  DELETE_A_FILE,
  SWAP_TWO_FILES,
  DELETE_A_PARTITION,
  SWAP_TWO_PARTITIONS,
  LOSE_THE_LEDGER,
  RESTORE_AN_OLDER_LEDGER,
  RESTORE_AN_OLDER_WAREHOUSE;

  /** Returns the path that it harmed. */
  Path applyTo(Path home, Path backup, Random random) throws IOException {
    Path warehouse = home.resolve("warehouse");
    boolean isAboutPartitions = this == DELETE_A_PARTITION || this == SWAP_TWO_PARTITIONS;
    List<Path> candidates = isAboutPartitions ? partitionsOf(warehouse) : filesOf(warehouse);
    Collections.shuffle(candidates, random);
    Path first = candidates.get(0);
    switch (this) {
      case FLIP_A_BIT -> flipBit(first, random.nextInt((int) Files.size(first) * 8));
      case CUT_A_FILE ->
          Files.write(
              first,
              Arrays.copyOf(Files.readAllBytes(first), random.nextInt((int) Files.size(first))));
      case DELETE_A_FILE, DELETE_A_PARTITION -> Files.delete(first);
      case SWAP_TWO_FILES, SWAP_TWO_PARTITIONS -> {
        Path aside = Files.move(first, home.resolve("aside"));
        Files.move(candidates.get(1), first);
        Files.move(aside, candidates.get(1));
      }
      case LOSE_THE_LEDGER -> first = loseLedger(home);
      case RESTORE_AN_OLDER_LEDGER ->
          first = Files.copy(backup.resolve("ledger.db"), loseLedger(home));
      case RESTORE_AN_OLDER_WAREHOUSE -> first = restoreWarehouse(home, backup);
    }
    return first;
  }

  /** Writes in place, as a failing disk does, so every day that shares the file is harmed. */
  static void flipBit(Path file, int bit) throws IOException {
    byte[] bytes = Files.readAllBytes(file);
    bytes[bit / 8] ^= (byte) (1 << (bit % 8));
    Files.write(file, bytes);
  }

  static Path loseLedger(Path home) throws IOException {
    for (String ending : List.of("", "-wal", "-shm")) {
      Files.deleteIfExists(home.resolve("ledger.db" + ending));
    }
    return home.resolve("ledger.db");
  }

  static Path restoreWarehouse(Path home, Path backup) throws IOException {
    Path warehouse = home.resolve("warehouse");
    Files.move(warehouse, Files.createTempDirectory(home.getParent(), "old").resolve("warehouse"));
    return copy(backup.resolve("warehouse"), warehouse);
  }

  /** Keeps symbolic links. */
  static Path copy(Path folder, Path target) throws IOException {
    for (Path entry : walk(folder)) {
      Files.copy(entry, target.resolve(folder.relativize(entry)), LinkOption.NOFOLLOW_LINKS);
    }
    return target;
  }

  private static List<Path> filesOf(Path warehouse) throws IOException {
    return walk(warehouse).stream()
        .filter(
            file ->
                Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS) && file.toFile().length() > 0)
        .collect(toCollection(ArrayList::new));
  }

  private static List<Path> partitionsOf(Path warehouse) throws IOException {
    return walk(warehouse).stream()
        .filter(Files::isSymbolicLink)
        .collect(toCollection(ArrayList::new));
  }

  private static List<Path> walk(Path folder) throws IOException {
    try (Stream<Path> entries = Files.walk(folder)) {
      return entries.sorted().toList();
    }
  }
}
