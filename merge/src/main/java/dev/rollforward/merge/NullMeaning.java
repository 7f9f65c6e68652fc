package dev.rollforward.merge;

/** What a NULL in an update means, in a log that does not say which columns were sent. */
public enum NullMeaning {
  /** The merge stops at the first such update. */
  UNSTATED("UNSTATED"),
  /** Updates carry the whole row, so NULL is NULL. */
  WHOLE_ROW("WHOLE_ROW"),
  /** Updates carry only what changed, so NULL is unchanged. */
  CHANGED_COLUMNS("CHANGED_COLUMNS");

  /** Goes into stored fingerprints. Changing it would make every day stale. */
  final String storedName;

  NullMeaning(String storedName) {
    this.storedName = storedName;
  }
}
