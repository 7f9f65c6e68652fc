package dev.rollforward.reconcile.stats;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.ToLongFunction;

/** The processes whose windows hold the same changes of the log, shown hop by hop. */
final class Chain {
  private final List<Comparison> links = new ArrayList<>();
  private final Evidence evidence;

  private Chain(Evidence evidence) {
    this.evidence = evidence;
  }

  static List<Chain> of(List<Comparison> comparisons, Evidence evidence) {
    List<Chain> chains = new ArrayList<>();
    for (Comparison comparison : comparisons) {
      Chain chain =
          chains.stream()
              .filter(one -> one.takes(comparison))
              .findFirst()
              .orElseGet(() -> new Chain(evidence));
      if (chain.links.isEmpty()) {
        chains.add(chain);
      }
      chain.links.add(comparison);
    }
    return chains;
  }

  private boolean takes(Comparison other) {
    Span span = other.window().span();
    return links.stream()
        .allMatch(
            link ->
                link.logged().equals(other.logged())
                    && !link.window().span().shareOf(span.start(), span.end()).isZero());
  }

  /** Each process's window, and then a line for each operation. */
  List<String> lines() {
    List<String> lines = new ArrayList<>();
    links.forEach(link -> lines.add(windowLine(link)));
    operations().forEach((name, count) -> lines.add(operationLine(name, count)));
    return lines;
  }

  /** As in {@code updates: 1 lost between Replicat and the log}. */
  List<String> breaks() {
    List<String> breaks = new ArrayList<>();
    operations()
        .forEach((name, count) -> brokenHops(count).forEach(hop -> breaks.add(name + ": " + hop)));
    return breaks;
  }

  private Map<String, ToLongFunction<Tally>> operations() {
    Map<String, ToLongFunction<Tally>> operations = new LinkedHashMap<>();
    if (links.stream().anyMatch(link -> link.window().counted().upserts() > 0)) {
      operations.put("inserts, updates and upserts", tally -> tally.operations() - tally.deletes());
    } else {
      operations.put("inserts", Tally::inserts);
      operations.put("updates", Tally::updates);
    }
    operations.put("deletes", Tally::deletes);
    return operations;
  }

  private String windowLine(Comparison link) {
    Span span = link.window().span();
    long discards = link.window().counted().discards();
    boolean wide = !evidence.day().shareOf(span.start(), span.end()).equals(span.length());
    return "window of %s: %s (%s): %s%s%s"
        .formatted(
            label(link),
            span.text(evidence.zone()),
            evidence.zone(),
            link.outcome().text(),
            wide && link.outcome() == Outcome.DIFFERENT
                ? ", perhaps on another day of this window"
                : "",
            discards > 0 ? "; it discarded " + discards + ": see its discard file" : "");
  }

  private String operationLine(String name, ToLongFunction<Tally> count) {
    StringJoiner line = new StringJoiner(" -> ", name + ": ", "");
    for (List<Comparison> stage : stages()) {
      line.add(
          stage.stream()
              .map(link -> label(link) + " " + counted(link, count))
              .collect(joining(", ")));
    }
    line.add("log " + count.applyAsLong(links.get(0).logged()));
    List<String> broken = brokenHops(count);
    return line + (broken.isEmpty() ? "" : ": " + String.join(", ", broken));
  }

  private List<String> brokenHops(ToLongFunction<Tally> count) {
    if (links.stream().noneMatch(link -> isOutOfBounds(link, count))) {
      return List.of();
    }
    long logged = count.applyAsLong(links.get(0).logged());
    List<String> names = new ArrayList<>();
    List<Long> counts = new ArrayList<>();
    for (List<Comparison> stage : stages()) {
      // Which Extract feeds which pump is not known. Changes only get lost, so more comes first.
      Map<Long, List<Comparison>> byCount = new TreeMap<>(Comparator.reverseOrder());
      byCount.putAll(stage.stream().collect(groupingBy(link -> counted(link, count))));
      byCount.forEach(
          (counted, same) -> {
            counts.add(counted);
            names.add(
                byCount.size() == 1
                    ? same.get(0).window().route().role().toString()
                    : label(same.get(0)));
          });
    }
    names.add("the log");
    counts.add(logged);
    List<String> hops = new ArrayList<>();
    for (int i = 1; i < names.size(); i++) {
      long lost = counts.get(i - 1) - counts.get(i);
      if (lost > 0) {
        hops.add("%s lost between %s and %s".formatted(lost, names.get(i - 1), names.get(i)));
      } else if (lost < 0) {
        hops.add("%s more in %s than in %s".formatted(-lost, names.get(i), names.get(i - 1)));
      }
    }
    return hops;
  }

  private static boolean isOutOfBounds(Comparison link, ToLongFunction<Tally> count) {
    long counted = counted(link, count);
    return link.outcome() == Outcome.DIFFERENT
        && (counted < count.applyAsLong(link.fewest()) || counted > count.applyAsLong(link.most()));
  }

  private Collection<List<Comparison>> stages() {
    return links.stream()
        .collect(groupingBy(link -> link.window().route().role(), TreeMap::new, toList()))
        .values();
  }

  private static long counted(Comparison link, ToLongFunction<Tally> count) {
    return count.applyAsLong(link.window().counted());
  }

  private String label(Comparison link) {
    return link.window().route().labelAmong(evidence.routes());
  }
}
