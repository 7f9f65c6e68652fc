package dev.rollforward.merge;

import dev.rollforward.model.Check;
import dev.rollforward.model.Counts;
import java.util.List;

/**
 * A published snapshot: its version in the warehouse, its counts, and its checks, the row balance
 * first.
 */
public record MergedDay(String version, Counts counts, List<Check> checks) {
  Check rowBalance() {
    return checks.get(0);
  }
}
