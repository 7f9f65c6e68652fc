/** Reads a table's state, and decides from it which days are stale, due or complete. */
package dev.rollforward.pipeline.state;
