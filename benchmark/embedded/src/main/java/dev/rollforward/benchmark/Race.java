package dev.rollforward.benchmark;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.rollforward.merge.DayMerge;
import dev.rollforward.merge.Load;
import dev.rollforward.merge.LogIndex;
import dev.rollforward.merge.MergePlan;
import dev.rollforward.merge.MergeRules;
import dev.rollforward.merge.MergedDay;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.warehouse.Warehouse;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** Runs contenders in turn, several times over, and prints their medians. */
public final class Race {
  private static final int ROUNDS = Integer.getInteger("rounds", 3);

  private final Map<String, Contender> contenders = new LinkedHashMap<>();
  private final Map<String, Double> medians = new LinkedHashMap<>();

  /**
   * Only its run is timed. The check follows the first run, which warms it up and is not counted.
   */
  public record Contender(Runnable prepare, Runnable run, Runnable check) {}

  public Race add(String name, Runnable run, Runnable check) {
    return add(name, new Contender(() -> {}, run, check));
  }

  public Race add(String name, Contender contender) {
    if (name.matches(System.getProperty("only", ".*"))) {
      contenders.put(name, contender);
    }
    return this;
  }

  /** Each time is also shown as a multiple of those of the named contenders. */
  public void run(String title, String... yardsticks) {
    Map<String, List<Double>> seconds = new LinkedHashMap<>();
    for (int round = 0; round <= ROUNDS; round++) {
      for (Map.Entry<String, Contender> entry : contenders.entrySet()) {
        Contender contender = entry.getValue();
        contender.prepare().run();
        long start = System.nanoTime();
        contender.run().run();
        double taken = (System.nanoTime() - start) / 1e9;
        if (round == 0) {
          contender.check().run();
        } else {
          seconds.computeIfAbsent(entry.getKey(), unused -> new ArrayList<>()).add(taken);
        }
      }
    }
    seconds.forEach(
        (name, times) -> medians.put(name, times.stream().sorted().toList().get(times.size() / 2)));
    System.out.println("\n" + title);
    medians.forEach(
        (name, median) ->
            System.out.printf(
                Locale.ROOT,
                "  %-34s %7.2f s%s%n",
                name,
                median,
                Stream.of(yardsticks)
                    .filter(medians::containsKey)
                    .map(
                        other ->
                            String.format(
                                Locale.ROOT,
                                "   %5.2f x %s",
                                median / requireNonNull(medians.get(other)),
                                other))
                    .collect(joining())));
  }

  public static void requireSame(String contender, Object found, Object expected) {
    if (!found.equals(expected)) {
      throw new IllegalStateException(
          "%s gave %s instead of %s".formatted(contender, found, expected));
    }
  }

  /** A merge as the commands run it, from the survey of the log on. Every check must pass. */
  public static void merge(Warehouse warehouse, MergeRules rules) {
    LogIndex log =
        new LogIndex(Map.of(Workload.DAY, LogIndex.readStatistics(warehouse, rules, Workload.DAY)));
    MergedDay merged =
        DayMerge.run(
            warehouse,
            new MergePlan(rules, log, new Load(Workload.LOAD_DAY, null), Workload.DAY),
            () -> {});
    requireSame(
        "The checks " + merged.checks(), CheckStatus.worstOf(merged.checks()), CheckStatus.PASS);
  }
}
