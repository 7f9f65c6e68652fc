package dev.rollforward.model;

import java.time.temporal.ChronoUnit;

/** The commit times from {@code start} up to, but not including, {@code end}. */
public record CommitWindow(CommitTime start, CommitTime end) {
  public static CommitWindow exactly(CommitTime time) {
    return new CommitWindow(time, time.plus(ChronoUnit.MICROS.getDuration()));
  }
}
