package dev.rollforward.ingest.dump;

import dev.rollforward.ingest.BadInputException;
import dev.rollforward.ingest.text.InputFile;
import dev.rollforward.model.Day;
import dev.rollforward.model.SafeText;
import dev.rollforward.model.Table;
import dev.rollforward.sql.Scratch;
import dev.rollforward.sql.SnapshotStatements;
import dev.rollforward.warehouse.Row;
import dev.rollforward.warehouse.RowWriter;
import dev.rollforward.warehouse.Session;
import dev.rollforward.warehouse.Warehouse;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Stores a full load, either completely or not at all. */
public final class Loader {
  private static final int PLACE_BITS = 40;

  private final Warehouse warehouse;
  private final Table table;
  private final DumpReader reader;

  public Loader(Warehouse warehouse, Table table, DumpReader reader) {
    this.warehouse = warehouse;
    this.table = table;
    this.reader = reader;
  }

  /** A published load and its version in the warehouse. */
  public record Loaded(String version, long rows) {}

  /**
   * Loads the files as one day. An empty list gives a load without rows. After a failure, an
   * earlier load of that day is still there.
   *
   * @param fence runs just before publishing, and can stop it by throwing
   */
  public Loaded load(List<InputFile> files, Day day, Runnable fence) {
    Scratch scratch = Scratch.unique(table);
    SnapshotStatements statements = new SnapshotStatements(warehouse.dialect(), scratch);
    try (Session session = warehouse.openSession()) {
      long rows = stage(session, scratch, files);
      if (rows == 0 && !files.isEmpty()) {
        throw new BadInputException(
            "there are no rows. If the table is empty, say so with --empty");
      }
      return new Loaded(
          session.overwrite(table.base().on(day), statements.publishLoad(day), fence), rows);
    } catch (BadInputException e) {
      throw new BadInputException(
          "Cannot load %s for %s: %s.\nNothing was loaded."
              .formatted(table.name(), day, e.getMessage()),
          e);
    }
  }

  /**
   * Reads a dump into a session's staging table, and returns the number of rows. Fails if a key is
   * there twice.
   */
  public long stage(Session session, Scratch scratch, List<InputFile> files) {
    files.forEach(InputFile::requireReadable);
    SnapshotStatements statements = new SnapshotStatements(warehouse.dialect(), scratch);
    session.createScratch(statements.createStaging());
    List<String> placeNames = new ArrayList<>();
    AtomicLong rows = new AtomicLong();
    try (RowWriter writer = session.fill(statements.stagingTable(), statements.stagingColumns())) {
      for (InputFile file : files) {
        long fileNumber = (long) placeNames.size() << PLACE_BITS;
        String unit =
            reader.read(
                file,
                (row, place) -> {
                  @Nullable Object[] staged = Arrays.copyOf(row, row.length + 1);
                  staged[row.length] = fileNumber | place;
                  writer.write(staged);
                  rows.incrementAndGet();
                });
        placeNames.add(file.name() + ", " + unit + " ");
      }
      writer.finish();
    }
    List<Row> repeats = session.rows(statements.repeatedKeys());
    if (!repeats.isEmpty()) {
      throw new BadInputException(describe(repeats, placeNames));
    }
    return rows.get();
  }

  private String describe(List<Row> repeats, List<String> placeNames) {
    StringBuilder message = new StringBuilder("a key is there more than once. The first such:");
    for (Row repeat : repeats) {
      message.append(
          "\n  %s, %s times: first at %s; last at %s"
              .formatted(
                  SafeText.ofKey(repeat.key(table)),
                  repeat.count("copies"),
                  placeName(repeat.count("first_place"), placeNames),
                  placeName(repeat.count("last_place"), placeNames)));
    }
    return message + "\nRemove the repeats, or correct tables." + table.name() + ".key";
  }

  private static String placeName(long place, List<String> placeNames) {
    return placeNames.get((int) (place >> PLACE_BITS)) + (place & ((1L << PLACE_BITS) - 1));
  }
}
