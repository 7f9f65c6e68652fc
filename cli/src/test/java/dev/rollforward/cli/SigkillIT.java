package dev.rollforward.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rollforward.cli.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * Kills real processes at random moments of their work. {@code -Dkills=200} makes it a long test.
 */
class SigkillIT extends CommandFixture {
  private static final List<String> STEPS =
      List.of("ingest", "merge --through 20161206", "archive");
  private static final int KILLS = Integer.getInteger("kills", 6);

  private final Random random = new Random(Long.getLong("seed", 1));
  private final Trail trail = new Trail(random, 3000);
  private final Map<String, Long> workNanos = new HashMap<>();
  private final Map<String, Integer> kills = new TreeMap<>();
  private long reads;

  @Test
  void everyRerunEqualsTheReplay() throws Exception {
    Path inbox = Files.createDirectory(folder.resolve("inbox"));
    Files.write(inbox.resolve("a.jsonl"), trail.changes());
    for (int round = 0;
        kills.values().stream().mapToInt(Integer::intValue).sum() < KILLS;
        round++) {
      Path home = folder.resolve("data" + round);
      write(
          "rollforward.yaml",
          SETTINGS.replace("home: data", "home: data" + round),
          "sources: [{type: folder, path: inbox}]",
          "retention: {snapshots: 2d, logs: 3d}");
      ok("load orders --empty --ds 20161130");
      for (String step : STEPS) {
        runAndKill(step, home);
        readEverySnapshot(false);
        ok(step);
        if (step.startsWith("merge")) {
          readEverySnapshot(true);
        }
      }
      ok("backfill orders --from 20161204");
      assertThat(rows("20161206")).isEqualTo(trail.rowsByDay().get("20161206"));
      assertNothingIsLeft(home.resolve("warehouse"));
    }
    System.out.printf(
        Locale.ROOT, "Kills: %s. Snapshots read beside or after them: %s.%n", kills, reads);
  }

  /**
   * The first time it only measures, from the opening of the warehouse on, so that later kills fall
   * in the work.
   */
  private void runAndKill(String step, Path home) throws Exception {
    Path work = home.resolve("warehouse/.work");
    Process process = start(step);
    try {
      while (process.isAlive() && entriesOf(work).isEmpty()) {
        Thread.sleep(2);
      }
      long start = System.nanoTime();
      Long usual = workNanos.get(step);
      CompletableFuture<Boolean> killed =
          CompletableFuture.supplyAsync(
              () -> usual != null && process.toHandle().destroyForcibly(),
              CompletableFuture.delayedExecutor(
                  usual == null ? 0 : (long) (usual * (0.2 + 0.8 * random.nextDouble())),
                  TimeUnit.NANOSECONDS));
      while (!process.waitFor(200, TimeUnit.MILLISECONDS)) {
        readEverySnapshot(false);
      }
      workNanos.putIfAbsent(step, System.nanoTime() - start);
      killed.join();
      assertThat(process.exitValue()).isIn(0, 137);
      kills.merge(step.split(" ", -1)[0], process.exitValue() == 0 ? 0 : 1, Integer::sum);
    } finally {
      process.destroyForcibly().waitFor();
    }
  }

  /** A day is either not there, or exactly right. */
  private void readEverySnapshot(boolean mustBeThere) throws IOException {
    Settings settings = Settings.read(folder.resolve("rollforward.yaml"), environment);
    for (Map.Entry<String, List<String>> day : trail.rowsByDay().entrySet()) {
      if (mustBeThere
          || Files.exists(settings.home().resolve("warehouse/orders_result/ds=" + day.getKey()))) {
        CommandResult export = run("export orders --ds " + day.getKey());
        if (export.status() == 0 || mustBeThere) {
          assertThat(export.out().lines().skip(1).toList())
              .as(export.err())
              .isEqualTo(day.getValue());
          reads++;
        } else {
          assertThat(export.err()).containsAnyOf("has no snapshot", "has no files");
        }
      }
    }
  }

  private void assertNothingIsLeft(Path warehouse) throws IOException {
    assertThat(warehouse.resolve(".work")).isEmptyDirectory();
    for (String table : List.of("orders_log", "orders_result")) {
      Set<Path> linked = new HashSet<>();
      for (Path link : entriesOf(warehouse.resolve(table))) {
        linked.add(link.toRealPath());
      }
      Set<Path> stored = new HashSet<>();
      for (Path day : entriesOf(warehouse.resolve(".generations").resolve(table).toRealPath())) {
        stored.addAll(entriesOf(day));
      }
      assertThat(stored).isEqualTo(linked);
    }
    // Each start removes the libraries that killed processes unpacked some time before.
    long longAgo = System.currentTimeMillis() - 90_000;
    assertThat(entriesOf(folder))
        .noneMatch(
            file -> file.toString().endsWith(".so") && file.toFile().lastModified() < longAgo);
  }

  private static List<Path> entriesOf(Path folder) throws IOException {
    if (Files.notExists(folder)) {
      return List.of();
    }
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.toList();
    }
  }
}
