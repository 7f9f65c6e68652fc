package dev.rollforward.standin.maxcompute.server;

/** One submitted task. The type is {@code SQL} or {@code SQLCost}. */
record Task(String type, String name, String sql, Hints hints) {
  boolean isEstimate() {
    return type.equals("SQLCost");
  }
}
