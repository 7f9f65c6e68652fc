/** Traces the changes of one row, and prints them. */
package dev.rollforward.merge.history;
