package dev.rollforward.ledger;

import dev.rollforward.model.Check;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.model.Counts;
import dev.rollforward.model.Day;
import java.util.ArrayList;
import java.util.List;

/**
 * What the ledger records about one snapshot.
 *
 * @param version the partition's version when it was published
 * @param statistics the fingerprint of the GoldenGate statistics that its source-counts check
 *     compared
 * @param isDropped whether retention has dropped the snapshot, so that it does not count as missing
 */
public record BuiltDay(
    Day day,
    String version,
    Inputs inputs,
    Counts counts,
    List<Check> checks,
    String statistics,
    boolean isDropped) {

  /** What a day was built from. When any of it differs, the day is stale. */
  public record Inputs(String predecessor, String log, long logRecords, String settings) {}

  public CheckStatus verdict() {
    return CheckStatus.worstOf(checks);
  }

  /** Returns a copy in which this check replaces any check with the same name. */
  public BuiltDay with(Check check) {
    List<Check> updated = new ArrayList<>(checks);
    updated.replaceAll(old -> old.name().equals(check.name()) ? check : old);
    if (!updated.contains(check)) {
      updated.add(check);
    }
    return new BuiltDay(day, version, inputs, counts, List.copyOf(updated), statistics, isDropped);
  }

  public BuiltDay withStatistics(String newStatistics) {
    return new BuiltDay(day, version, inputs, counts, checks, newStatistics, isDropped);
  }

  public BuiltDay dropped() {
    return new BuiltDay(day, version, inputs, counts, checks, statistics, true);
  }
}
