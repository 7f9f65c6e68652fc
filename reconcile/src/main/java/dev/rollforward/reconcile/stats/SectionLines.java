package dev.rollforward.reconcile.stats;

import dev.rollforward.reconcile.stats.counters.OperationCounts;
import dev.rollforward.reconcile.stats.counters.Section;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.LongStream;

/** The lines under one {@code *** ... statistics since} heading. */
final class SectionLines {
  private static final Pattern COUNTER = Pattern.compile("total ([a-z]+) (\\d{1,15})[.,]00");
  private static final String OPERATIONS = "operations";
  private static final List<String> REQUIRED = List.of("inserts", "updates", "deletes", OPERATIONS);

  private final Section.Kind kind;
  private final LocalDateTime since;
  private final Map<String, Long> counters = new HashMap<>();
  private boolean idle;
  private boolean mixed;

  SectionLines(Section.Kind kind, LocalDateTime since) {
    this.kind = kind;
    this.since = since;
  }

  /** Adds a line, in lower case with single spaces. Other counters and other text are ignored. */
  void add(String line) {
    Matcher counter = COUNTER.matcher(line);
    if (line.equals("no database operations have been performed.")) {
      mixed |= idle || !counters.isEmpty();
      idle = true;
    } else if (counter.matches()) {
      mixed |= idle || counters.containsKey(counter.group(1));
      counters.put(counter.group(1), Long.parseLong(counter.group(2)));
    }
  }

  /** Empty if a line is missing, or belongs to a section that has lost its heading. */
  Optional<Section> complete() {
    OperationCounts counts =
        new OperationCounts(
            count("inserts"),
            count("updates"),
            count("deletes"),
            count("upserts"),
            count("discards"));
    boolean complete =
        !mixed && (idle || (counters.keySet().containsAll(REQUIRED) && addsUp(counts)));
    return complete ? Optional.of(new Section(kind, since, counts)) : Optional.empty();
  }

  /** "Total operations" serves as a checksum. It may include truncates, ignores and discards. */
  private boolean addsUp(OperationCounts counts) {
    long rest = count(OPERATIONS) - counts.operations();
    return LongStream.of(0, count("truncates"))
        .flatMap(sum -> LongStream.of(sum, sum + count("ignores")))
        .flatMap(sum -> LongStream.of(sum, sum + counts.discards()))
        .anyMatch(sum -> sum == rest);
  }

  private long count(String label) {
    return counters.getOrDefault(label, 0L);
  }
}
