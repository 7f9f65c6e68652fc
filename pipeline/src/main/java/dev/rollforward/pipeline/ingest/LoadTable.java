package dev.rollforward.pipeline.ingest;

import dev.rollforward.ingest.dump.DumpReader;
import dev.rollforward.ingest.dump.Loader;
import dev.rollforward.ingest.text.InputFile;
import dev.rollforward.ledger.Lease;
import dev.rollforward.merge.Load;
import dev.rollforward.model.Day;
import dev.rollforward.model.RollforwardException;
import dev.rollforward.pipeline.Pipeline;
import dev.rollforward.pipeline.TableSettings;
import dev.rollforward.pipeline.state.Marks;
import dev.rollforward.pipeline.state.TableState;
import dev.rollforward.pipeline.state.TableStateReader;
import java.util.List;
import java.util.Optional;

/** Stores a dump as the table's rows at the end of a day. */
public final class LoadTable {
  /** A stored load. Any snapshots of later days are now stale. */
  public record Stored(long rows, boolean hasLaterSnapshots) {}

  private LoadTable() {}

  /** Loads all of the files or none. No files give a load with no rows. */
  public static Stored run(
      Pipeline pipeline,
      TableSettings table,
      Load load,
      DumpReader reader,
      List<InputFile> files,
      boolean replace) {
    Day day = load.day();
    try (Lease lease = pipeline.lease(pipeline.verified(table).name(), "load")) {
      TableState state = TableStateReader.readAndRecord(pipeline, table, lease);
      if (!replace && pipeline.warehouse().partitions(table.table().base()).containsKey(day)) {
        throw new RollforwardException(
            "Cannot load %s for %s: that day already has a load.\nNothing was loaded. To overwrite it, add --replace."
                .formatted(table.name(), day));
      }
      // The later days could not be rebuilt on such a load, so it would be ignored without notice.
      Optional<Day> frozen = state.frozenByLog().filter(day::isBefore);
      if (frozen.isPresent()) {
        throw new RollforwardException(
            "Cannot load %s for %s: the log after that day was dropped or has expired.\nNothing was loaded. Load a dump of %s or a later day."
                .formatted(table.name(), day, frozen.get()));
      }
      Marks.announceLoad(pipeline, table.table(), lease, load, false);
      return pipeline
          .ledger()
          .runs()
          .record(
              lease,
              () -> {
                Loader.Loaded loaded =
                    new Loader(pipeline.warehouse(), table.table(), reader)
                        .load(files, day, pipeline.fence(lease));
                pipeline.ledger().guesses().replace(lease, day, reader.guessedColumns());
                pipeline.ledger().loads().save(lease, load, loaded);
                Marks.finishLoad(
                    pipeline, table.table(), lease, load, !reader.guessedColumns().isEmpty());

                return new Stored(
                    loaded.rows(), state.snapshots().results().higherKey(day) != null);
              });
    }
  }
}
