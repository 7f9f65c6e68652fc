package dev.rollforward.reconcile.stats.counters;

import dev.rollforward.model.SafeText;
import java.util.Collection;
import java.util.Locale;
import java.util.Map;

/**
 * One TABLE or MAP statement of one process. It has its own counters, which are never added to
 * those of another mapping.
 *
 * @param process empty if the capture does not name it
 * @param trail empty if the capture names none
 * @param repeat how many identical mappings came before this one in the report
 */
public record Mapping(
    ProcessType processType,
    String process,
    String trail,
    TableName source,
    TableName target,
    int repeat) {
  public Mapping(
      ProcessType processType, String process, String trail, String source, String target) {
    this(
        processType,
        SafeText.printable(process.toUpperCase(Locale.ROOT)),
        SafeText.printable(trail),
        new TableName(SafeText.printable(source)),
        new TableName(SafeText.printable(target)),
        0);
  }

  /** Stored fingerprints are made from this text, so it must not change. */
  public String fingerprintText() {
    return "Route[role=%s, process=%s, trail=%s, source=%s, target=%s, repeat=%s]"
        .formatted(
            processType.inFingerprints, process, trail, source.text(), target.text(), repeat);
  }

  public Mapping withProcess(String otherProcess) {
    return new Mapping(processType, otherProcess, trail, source, target, repeat);
  }

  /** Returns this mapping with its repeat number, and adds it to those seen in the report. */
  public Mapping numbered(Map<Mapping, Integer> seen) {
    return new Mapping(
        processType, process, trail, source, target, seen.merge(this, 1, Integer::sum) - 1);
  }

  /** The shortest label that tells this mapping from the others, such as {@code Extract EXT}. */
  public String labelAmong(Collection<Mapping> mappings) {
    String label = (processType + " " + process).strip();
    if (mappings.stream()
        .noneMatch(
            other ->
                !equals(other)
                    && other.processType == processType
                    && other.process.equals(process))) {
      return label;
    }
    return "%s (%s%s%s)"
        .formatted(
            label,
            trail.isEmpty() ? "" : trail + ", ",
            target,
            repeat == 0 ? "" : ", mapping " + (repeat + 1));
  }
}
