package dev.rollforward.sql;

import java.util.Locale;

/** A warehouse's SQL dialect. The differences are in {@code dialects/<name>.ftl}. */
public enum Dialect {
  DUCKDB,
  MAXCOMPUTE;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}
