package dev.rollforward.ingest.dump;

import dev.rollforward.ingest.BadInputException;
import dev.rollforward.ingest.text.InputFile;
import dev.rollforward.model.Day;
import dev.rollforward.model.SafeText;
import dev.rollforward.model.Table;
import dev.rollforward.sql.Dialect;
import dev.rollforward.sql.Scratch;
import dev.rollforward.sql.SnapshotStatements;
import dev.rollforward.warehouse.Row;
import dev.rollforward.warehouse.RowWriter;
import dev.rollforward.warehouse.Session;
import dev.rollforward.warehouse.Warehouse;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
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
    // Each file's word for a place in it: "line" or "row".
    List<String> units = new ArrayList<>(Collections.nCopies(files.size(), "row"));
    List<Integer> unstaged = new ArrayList<>();
    for (int i = 0; i < files.size(); i++) {
      if (warehouse.dialect() != Dialect.DUCKDB
          || !reader.stageInEngine(
              files.get(i), session, statements.stagingTable(), placeBase(i))) {
        unstaged.add(i);
      }
    }
    AtomicLong rows =
        new AtomicLong(
            unstaged.size() == files.size()
                ? 0
                : session.row(statements.countStaged()).count("row_count"));
    try (RowWriter writer = session.fill(statements.stagingTable(), statements.stagingColumns())) {
      for (int i : unstaged) {
        String unit =
            reader.read(
                files.get(i),
                (row, place) -> {
                  @Nullable Object[] staged = Arrays.copyOf(row, row.length + 1);
                  staged[row.length] = placeBase(i) + place;
                  writer.write(staged);
                  rows.incrementAndGet();
                });
        units.set(i, unit);
      }
      writer.finish();
    }
    List<Row> repeats = session.rows(statements.repeatedKeys());
    if (!repeats.isEmpty()) {
      throw new BadInputException(describe(repeats, files, units));
    }
    return rows.get();
  }

  private String describe(List<Row> repeats, List<InputFile> files, List<String> units) {
    StringBuilder message = new StringBuilder("a key is there more than once. The first such:");
    for (Row repeat : repeats) {
      message.append(
          "\n  %s, %s times: first at %s; last at %s"
              .formatted(
                  SafeText.ofKey(repeat.key(table)),
                  repeat.count("copies"),
                  placeName(repeat.count("first_place"), files, units),
                  placeName(repeat.count("last_place"), files, units)));
    }
    return message + "\nRemove the repeats, or correct tables." + table.name() + ".key";
  }

  private static long placeBase(int fileIndex) {
    return (long) fileIndex << PLACE_BITS;
  }

  private static String placeName(long place, List<InputFile> files, List<String> units) {
    int file = (int) (place >> PLACE_BITS);
    return files.get(file).name() + ", " + units.get(file) + " " + (place - placeBase(file));
  }
}
