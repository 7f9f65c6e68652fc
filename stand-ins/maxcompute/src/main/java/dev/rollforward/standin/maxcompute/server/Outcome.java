package dev.rollforward.standin.maxcompute.server;

import org.jspecify.annotations.Nullable;

/**
 * The result of a task, computed but not yet applied.
 *
 * @param effect the one atomic change to the catalog, which may still be refused
 * @param rows the rows that a SELECT found
 */
record Outcome(Runnable effect, String text, @Nullable Rows rows) {
  static Outcome ofEffect(Runnable effect) {
    return new Outcome(effect, "", null);
  }

  static Outcome ofText(String text) {
    return new Outcome(() -> {}, text, null);
  }

  static Outcome ofRows(Rows rows) {
    return new Outcome(() -> {}, "", rows);
  }
}
