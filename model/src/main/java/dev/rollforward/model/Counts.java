package dev.rollforward.model;

/**
 * A day's totals: distinct changes by operation, repeated records, and the rows before and after
 * the day.
 */
public record Counts(
    long inserts,
    long updates,
    long deletes,
    long truncates,
    long duplicates,
    long rowsBefore,
    long rowsAfter) {}
