package dev.rollforward.sql;

import dev.rollforward.model.CommitTime;
import org.jspecify.annotations.Nullable;

/**
 * The templates of one piece of work, with the variables that they all share.
 *
 * @param hasRepeats whether the table of repeats exists, so that resent changes must be left out
 * @param truncated whether the changes include a truncate
 */
record ScratchTemplates(
    Templates templates, Scratch scratch, boolean hasRepeats, boolean truncated) {
  private static final int SAMPLES = 10;

  ScratchTemplates(Dialect dialect, Scratch scratch) {
    this(Templates.of(dialect), scratch, false, false);
  }

  ScratchTemplates withRepeats() {
    return new ScratchTemplates(templates, scratch, true, truncated);
  }

  ScratchTemplates withTruncate() {
    return new ScratchTemplates(templates, scratch, hasRepeats, true);
  }

  Templates.Builder of(String template) {
    return templates
        .statement(template)
        .with("table", scratch.table())
        .with("scratch", scratch)
        .with("hasRepeats", hasRepeats)
        .with("truncated", truncated)
        .with("samples", SAMPLES);
  }

  /**
   * Starts a statement that creates the scratch table of a step. The step {@code row_events} has
   * the template {@code row-events}.
   */
  Templates.Builder creating(String folder, String step) {
    return of(folder + "/" + step.replace('_', '-')).creating(scratch.name(step));
  }

  /**
   * Returns a bound for {@code readtime <= ...}. With no end it is the empty string, which matches
   * no change.
   */
  static Object upTo(@Nullable CommitTime end) {
    return end == null ? "" : end;
  }
}
