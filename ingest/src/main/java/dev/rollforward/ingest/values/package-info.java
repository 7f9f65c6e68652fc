/** Converts text to the exact value of a column: numbers, dates, times and bytes. */
package dev.rollforward.ingest.values;
