package dev.rollforward.ingest.changelog;

import java.util.List;

/** What an ingest keeps outside the warehouse. */
public interface IngestJournal {
  /** Reserves {@code count} arrival numbers above all earlier ones, and returns the first. */
  long reserveArrivals(long count);

  /**
   * Stores rejects durably. A reject that is already stored from the same place is not added again.
   */
  void keep(List<Reject> rejects);

  /** Returns the first schema name that was ever offered for a table, which may be this one. */
  String firstSchema(String table, String offered);
}
