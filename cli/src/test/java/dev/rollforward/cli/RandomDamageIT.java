package dev.rollforward.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Harms a home at a random moment of a week, and runs on. {@code -Drounds=500} makes it a long
 * test, and {@code -Dseed} sets the first round's seed.
 */
class RandomDamageIT extends CommandFixture {
  private static final int CHANGES_PER_FILE = 8;
  private static final List<Harm> HARMS = List.of(Harm.values());
  private static final Set<Harm> HARMLESS_TO_ROWS =
      Set.of(Harm.LOSE_THE_LEDGER, Harm.RESTORE_AN_OLDER_LEDGER);
  private static final Map<String, Integer> OUTCOMES = new TreeMap<>();

  static LongStream seeds() {
    long first = Long.getLong("seed", 0);
    return LongStream.range(first, first + Integer.getInteger("rounds", HARMS.size()));
  }

  @AfterAll
  static void printOutcomes() {
    System.out.println("Days at the end of all rounds: " + OUTCOMES);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void everyDayIsRightOrDoesNotPass(long seed) throws IOException {
    Random random = new Random(new SplittableRandom(seed).nextLong());
    Harm harm = HARMS.get((int) (seed % HARMS.size()));
    Trail trail = new Trail(random, 2 * CHANGES_PER_FILE);
    boolean hasRetention = seed % 2 == 0;
    String more =
        "sources: [{type: folder, path: inbox}]\n"
            + (hasRetention ? "retention: {snapshots: 2d, logs: 2d}" : "");
    write("rollforward.yaml", SETTINGS, more);
    write("base.csv", "oid,num,note", String.join("\n", trail.rowsByDay().get("20161201")));
    ok("load orders base.csv --ds 20161201");
    Files.createDirectory(folder.resolve("inbox"));

    List<List<String>> steps = week(random, hasRetention);
    int harmAt = 2 + random.nextInt(steps.size() - 2);
    int backupAt = random.nextInt(harmAt);
    String story = "seed %s, %s before step %s of %s".formatted(seed, harm, harmAt, steps);
    Set<String> rightAfterHarm = Set.of();
    for (int i = 0; i < steps.size(); i++) {
      if (i == backupAt) {
        Harm.copy(folder.resolve("data"), folder.resolve("backup"));
      }
      if (i == harmAt) {
        story += ": " + harm.applyTo(folder.resolve("data"), folder.resolve("backup"), random);
        rightAfterHarm = rightDaysInCopy(trail, more);
        // The old files are gone from the inbox, except one that is read again.
        try (Stream<Path> files = Files.list(folder.resolve("inbox"))) {
          List<Path> old = new ArrayList<>(files.sorted().toList());
          Files.move(old.remove(random.nextInt(old.size())), folder.resolve("inbox/again.jsonl"));
          for (Path file : old) {
            Files.delete(file);
          }
        }
      }
      perform(steps.get(i), trail, i < harmAt, story);
    }
    perform(List.of("merge --through 20161206"), trail, false, story);
    for (Map.Entry<String, List<String>> day : trail.rowsByDay().entrySet()) {
      String outcome = outcomeOf(day.getKey(), day.getValue());
      OUTCOMES.merge(outcome, 1, Integer::sum);
      assertThat(outcome).as("%s after %s", day.getKey(), story).isNotEqualTo("wrong and passes");
      if (rightAfterHarm.contains(day.getKey()) || HARMLESS_TO_ROWS.contains(harm)) {
        boolean mayBeDropped = hasRetention && day.getKey().compareTo("20161204") < 0;
        assertThat(outcome)
            .as("%s after %s", day.getKey(), story)
            .isIn("right", mayBeDropped ? "absent" : "right");
      }
    }
  }

  /** Each step is a command, and then the numbers of the files that arrive before it. */
  private static List<List<String>> week(Random random, boolean hasRetention) {
    List<List<String>> steps = new ArrayList<>();
    for (int day = 2; day <= Trail.DAYS; day++) {
      steps.add(List.of("ingest", String.valueOf(2 * day - 2)));
      List<String> secondFile = List.of("ingest", String.valueOf(2 * day - 1));
      boolean isLate = random.nextInt(3) == 0;
      List<String> merge = List.of("merge --through 2016120" + day);
      steps.addAll(isLate ? List.of(merge, secondFile) : List.of(secondFile, merge));
      if (hasRetention) {
        steps.add(List.of("archive"));
      }
    }
    return steps;
  }

  private void perform(List<String> step, Trail trail, boolean mustSucceed, String story)
      throws IOException {
    for (String number : step.subList(1, step.size())) {
      int first = Integer.parseInt(number) * CHANGES_PER_FILE;
      Files.write(
          folder.resolve("inbox/" + (100 + first) + ".jsonl"),
          trail.changes().subList(first, first + CHANGES_PER_FILE));
    }
    CommandResult result = run(step.get(0));
    assertThat(result.err()).as(story).doesNotContain("Unexpected failure");
    assertThat(result.status())
        .as("%s: %s", story, result)
        .isIn(mustSucceed ? List.of(0) : List.of(0, 1, 3));
  }

  /** It looks at a copy, because an export would find the damage before the merge does. */
  private Set<String> rightDaysInCopy(Trail trail, String more) throws IOException {
    Harm.copy(folder.resolve("data"), folder.resolve("copy"));
    write("rollforward.yaml", SETTINGS.replace("home: data", "home: copy"), more);
    Set<String> right = new HashSet<>(trail.rowsByDay().keySet());
    right.removeIf(day -> !outcomeOf(day, trail.rowsByDay().get(day)).equals("right"));
    write("rollforward.yaml", SETTINGS, more);
    return right;
  }

  private String outcomeOf(String day, List<String> source) {
    CommandResult export = run("export orders --ds " + day);
    assertThat(export.err()).doesNotContain("Unexpected failure");
    if (export.status() != 0) {
      return export.err().contains("has no snapshot") ? "absent" : "unreadable";
    }
    if (export.out().lines().skip(1).toList().equals(source)) {
      return "right";
    }
    String report = run("reconcile orders --ds " + day).out();
    return export.err().contains("Warning") && report.matches("(?s)(WARN|FAIL).*")
        ? "wrong and reported"
        : "wrong and passes";
  }
}
