package dev.rollforward.model;

/**
 * A day's distinct changes, its repeated records, and the rows of the day before and of the day.
 */
public record Counts(
    long inserts,
    long updates,
    long deletes,
    long truncates,
    long duplicates,
    long rowsBefore,
    long rowsAfter) {}
