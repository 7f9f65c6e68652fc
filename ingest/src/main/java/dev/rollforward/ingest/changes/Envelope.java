package dev.rollforward.ingest.changes;

import dev.rollforward.ingest.BadRecordException;
import dev.rollforward.ingest.SourceTable;
import dev.rollforward.ingest.formats.SchemaHint;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record that is read only so far that its table is known. Faults in the rest then count against
 * that table and day alone, and not at all in a table that has no settings.
 */
public interface Envelope {
  /** The source's name for the table, if the record has one. */
  default @Nullable String table() throws BadRecordException {
    return null;
  }

  String commitTime() throws BadRecordException;

  Change open(SourceTable target) throws BadRecordException;

  /** Whether its change has only one image, and another record of the same id has the other. */
  default boolean isHalf() throws BadRecordException {
    return false;
  }

  default SchemaHint sketch() throws BadRecordException {
    return new SchemaHint(List.of(), List.of(), false);
  }
}
