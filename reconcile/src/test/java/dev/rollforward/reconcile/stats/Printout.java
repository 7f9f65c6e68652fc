package dev.rollforward.reconcile.stats;

import dev.rollforward.reconcile.stats.counters.OperationCounts;

/** Writes one report as GGSCI prints it. Times are in March 2021 unless they have a year. */
final class Printout {
  private final StringBuilder text = new StringBuilder();
  private final String verb;

  private Printout(String request, String verb, String takenAt) {
    this.verb = verb;
    text.append(
        "Sending STATS request to %s ...\n\nStart of Statistics at %s.\n\n"
            .formatted(request, full(takenAt)));
  }

  static Printout extract(String name, String takenAt) {
    return new Printout("EXTRACT " + name, "Extracting", takenAt).line("Output to ./dirdat/aa:");
  }

  static Printout replicat(String name, String takenAt) {
    return new Printout("Replicat group " + name, "Replicating", takenAt);
  }

  /** {@code 10 02:00:00} is the tenth. */
  static String full(String time) {
    return time.length() > 11 ? time : "2021-03-" + time;
  }

  Printout line(String line) {
    text.append(line).append("\n\n");
    return this;
  }

  Printout items() {
    return table("SHOP.ITEMS", "SHOP.ITEMS");
  }

  Printout table(String source, String target) {
    return line("%s from %s to %s:".formatted(verb, source, target));
  }

  Printout total(String since, long inserts, long updates, long deletes) {
    return section("Total", since, new OperationCounts(inserts, updates, deletes, 0, 0));
  }

  Printout daily(String since, long inserts, long updates, long deletes) {
    return section("Daily", since, new OperationCounts(inserts, updates, deletes, 0, 0));
  }

  Printout section(String kind, String since, OperationCounts counts) {
    text.append("*** %s statistics since %s ***\n".formatted(kind, full(since)));
    if (counts.equals(OperationCounts.ZERO)) {
      return line("\tNo database operations have been performed.");
    }
    counter("inserts", counts.inserts());
    counter("updates", counts.updates());
    counter("befores", counts.updates());
    counter("deletes", counts.deletes());
    counter("upserts", counts.upserts());
    counter("discards", counts.discards());
    counter("operations", counts.operations());
    return this;
  }

  private void counter(String label, long count) {
    text.append("\tTotal %-20s\t%12s.00\n".formatted(label, count));
  }

  @Override
  public String toString() {
    return text + "\nEnd of Statistics.\n";
  }
}
