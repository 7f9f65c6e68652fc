package dev.rollforward.sql;

import dev.rollforward.model.CommitTime;
import org.jspecify.annotations.Nullable;

/**
 * Starts the statements of one piece of work, with the variables that they all share.
 *
 * @param hasCopies whether there is a table of repeats, whose resent changes must be left out
 * @param truncated whether the changes hold a truncate
 */
record ScratchDrafts(Templates templates, Scratch scratch, boolean hasCopies, boolean truncated) {
  private static final int SAMPLES = 10;

  ScratchDrafts(Dialect dialect, Scratch scratch) {
    this(Templates.of(dialect), scratch, false, false);
  }

  ScratchDrafts withCopies() {
    return new ScratchDrafts(templates, scratch, true, truncated);
  }

  ScratchDrafts withTruncate() {
    return new ScratchDrafts(templates, scratch, hasCopies, true);
  }

  Templates.Draft of(String template) {
    return templates
        .draft(template)
        .with("table", scratch.table())
        .with("scratch", scratch)
        .with("hasCopies", hasCopies)
        .with("truncated", truncated)
        .with("samples", SAMPLES);
  }

  /** A template that makes the scratch table of its own name. */
  Templates.Draft creating(String folder, String step) {
    return of(folder + "/" + step).creating(scratch.name(step));
  }

  /** A bound for {@code readtime <= ...}. No readtime sorts at or below the empty string. */
  static Object upTo(@Nullable CommitTime end) {
    return end == null ? "" : end;
  }
}
