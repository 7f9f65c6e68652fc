package dev.rollforward.merge;

import dev.rollforward.model.Check;
import dev.rollforward.model.Counts;
import java.util.List;

/**
 * A published snapshot: its version in the warehouse, its counts and its checks. The row balance is
 * the first check.
 */
public record MergedDay(String version, Counts counts, List<Check> checks) {}
