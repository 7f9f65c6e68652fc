package dev.rollforward.reconcile.stats.compare;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import dev.rollforward.model.Check;
import dev.rollforward.model.Plural;
import dev.rollforward.reconcile.stats.counters.OperationCounts;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.ToLongFunction;

/**
 * The processes whose windows hold the same changes of the log, in the order that a change passes
 * them. It shows where changes were lost: {@code updates: Extract 41 -> Replicat 41 -> log 40}.
 *
 * @param rejected the open rejects that belong, or may belong, to the day
 */
record ProcessChain(List<WindowComparison> comparisons, DayStatistics statistics, long rejected) {
  static List<ProcessChain> of(
      List<WindowComparison> all, DayStatistics statistics, long rejected) {
    List<ProcessChain> chains = new ArrayList<>();
    for (WindowComparison comparison : all) {
      Optional<ProcessChain> chain =
          chains.stream().filter(one -> one.accepts(comparison)).findFirst();
      if (chain.isPresent()) {
        chain.get().comparisons.add(comparison);
      } else {
        chains.add(new ProcessChain(new ArrayList<>(List.of(comparison)), statistics, rejected));
      }
    }
    return chains;
  }

  private boolean accepts(WindowComparison other) {
    TimeRange range = other.window().range();
    return comparisons.stream()
        .allMatch(
            comparison ->
                comparison.logged().equals(other.logged())
                    && !comparison.window().range().overlap(range).isZero());
  }

  /** Gives a line for each process's window, and then a line for each operation. */
  List<Check.Sample> lines() {
    List<Check.Sample> lines = new ArrayList<>();
    comparisons.forEach(
        comparison -> lines.add(new Check.Sample(Map.of(), windowLine(comparison))));
    operations()
        .forEach(
            (name, count) ->
                lines.add(
                    new Check.Sample(
                        Map.of(),
                        operationLine(name, count),
                        List.of(),
                        stageCounts(name, count))));
    return lines;
  }

  private Check.StageCounts stageCounts(String name, ToLongFunction<OperationCounts> count) {
    boolean differs = !differingHops(count).isEmpty();
    List<Check.StageCount> counts = new ArrayList<>();
    BiConsumer<String, Long> add =
        (stage, counted) ->
            counts.add(
                new Check.StageCount(
                    stage,
                    counted,
                    differs
                        && !counts.isEmpty()
                        && counts.get(counts.size() - 1).count() != counted));
    stages().stream()
        .flatMap(List::stream)
        .forEach(comparison -> add.accept(label(comparison), counted(comparison, count)));
    add.accept("log", count.applyAsLong(comparisons.get(0).logged()));
    return new Check.StageCounts(name, counts);
  }

  /** Gives lines such as {@code updates: 1 lost between Replicat and the log}. */
  List<String> failures() {
    List<String> failures = new ArrayList<>();
    operations()
        .forEach(
            (name, count) -> differingHops(count).forEach(hop -> failures.add(name + ": " + hop)));
    return failures;
  }

  private Map<String, ToLongFunction<OperationCounts>> operations() {
    Map<String, ToLongFunction<OperationCounts>> operations = new LinkedHashMap<>();
    if (comparisons.stream().anyMatch(comparison -> comparison.window().counted().upserts() > 0)) {
      operations.put(
          "inserts, updates and upserts", counts -> counts.operations() - counts.deletes());
    } else {
      operations.put("inserts", OperationCounts::inserts);
      operations.put("updates", OperationCounts::updates);
    }
    operations.put("deletes", OperationCounts::deletes);
    return operations;
  }

  private String windowLine(WindowComparison comparison) {
    TimeRange range = comparison.window().range();
    long discards = comparison.window().counted().discards();
    boolean wide = !statistics.day().overlap(range).equals(range.length());
    return "window of %s: %s (%s): %s%s%s"
        .formatted(
            label(comparison),
            range.text(statistics.zone()),
            statistics.zone(),
            comparison.result().text,
            wide && comparison.result() == ComparisonResult.DIFFERENT
                ? ", perhaps on another day of this window"
                : "",
            discards > 0 ? "; it discarded " + discards + ": see its discard file" : "");
  }

  private String operationLine(String name, ToLongFunction<OperationCounts> count) {
    StringJoiner line = new StringJoiner(" -> ", name + ": ", "");
    for (List<WindowComparison> stage : stages()) {
      line.add(
          stage.stream()
              .map(comparison -> label(comparison) + " " + counted(comparison, count))
              .collect(joining(", ")));
    }
    line.add("log " + count.applyAsLong(comparisons.get(0).logged()));
    List<String> broken = differingHops(count);
    return line + (broken.isEmpty() ? "" : ": " + String.join(", ", broken));
  }

  private List<String> differingHops(ToLongFunction<OperationCounts> count) {
    if (comparisons.stream().noneMatch(comparison -> isOutOfBounds(comparison, count))) {
      return List.of();
    }
    long logged = count.applyAsLong(comparisons.get(0).logged());
    List<String> names = new ArrayList<>();
    List<Long> counts = new ArrayList<>();
    for (List<WindowComparison> stage : stages()) {
      // The statistics do not say which Extract feeds which pump. Changes can only be lost on the
      // way, so the process with the higher count comes first.
      Map<Long, List<WindowComparison>> byCount = new TreeMap<>(Comparator.reverseOrder());
      byCount.putAll(stage.stream().collect(groupingBy(comparison -> counted(comparison, count))));
      byCount.forEach(
          (counted, same) -> {
            counts.add(counted);
            names.add(
                byCount.size() == 1
                    ? same.get(0).window().mapping().processType().toString()
                    : label(same.get(0)));
          });
    }
    names.add("the log");
    counts.add(logged);
    List<String> hops = new ArrayList<>();
    for (int i = 1; i < names.size(); i++) {
      long lost = counts.get(i - 1) - counts.get(i);
      if (lost > 0 && rejected > 0 && i == names.size() - 1) {
        // A reject does not say which operation it is, so only the totals can be compared.
        hops.add(
            missingFromLog() <= rejected
                ? "%s not in the log, with %s waiting in the rejects"
                    .formatted(lost, Plural.of(rejected, "record"))
                : "%s lost or rejected between %s and the log".formatted(lost, names.get(i - 1)));
      } else if (lost > 0) {
        hops.add("%s lost between %s and %s".formatted(lost, names.get(i - 1), names.get(i)));
      } else if (lost < 0) {
        hops.add("%s more in %s than in %s".formatted(-lost, names.get(i), names.get(i - 1)));
      }
    }
    return hops;
  }

  private long missingFromLog() {
    long passedOn =
        comparisons.stream()
            .mapToLong(comparison -> counted(comparison, OperationCounts::operations))
            .min()
            .orElseThrow();
    return passedOn - comparisons.get(0).logged().operations();
  }

  private static boolean isOutOfBounds(
      WindowComparison comparison, ToLongFunction<OperationCounts> count) {
    long counted = counted(comparison, count);
    return comparison.result() == ComparisonResult.DIFFERENT
        && (counted < count.applyAsLong(comparison.fewest())
            || counted > count.applyAsLong(comparison.most()));
  }

  private Collection<List<WindowComparison>> stages() {
    return comparisons.stream()
        .collect(
            groupingBy(
                comparison -> comparison.window().mapping().processType(), TreeMap::new, toList()))
        .values();
  }

  private static long counted(WindowComparison comparison, ToLongFunction<OperationCounts> count) {
    return count.applyAsLong(comparison.window().counted());
  }

  private String label(WindowComparison comparison) {
    return comparison.window().mapping().labelAmong(statistics.mappings());
  }
}
