package dev.rollforward.reconcile.dump;

import dev.rollforward.ingest.BadInputException;
import dev.rollforward.ingest.dump.DumpReader;
import dev.rollforward.ingest.dump.Loader;
import dev.rollforward.ingest.text.InputFile;
import dev.rollforward.merge.check.SourceRows;
import dev.rollforward.model.Check;
import dev.rollforward.model.Partition;
import dev.rollforward.model.Table;
import dev.rollforward.sql.Scratch;
import dev.rollforward.warehouse.Session;
import dev.rollforward.warehouse.Warehouse;
import java.util.List;

/** A dump of the source table to compare a snapshot with. */
public record DumpComparison(DumpReader reader, List<InputFile> files) {
  /** Stages the dump in the warehouse, and compares the rows there. */
  public Check compareWith(Warehouse warehouse, Table table, Partition snapshot) {
    Scratch scratch = Scratch.unique(table);
    try (Session session = warehouse.openSession()) {
      long rows = new Loader(warehouse, table, reader).stage(session, scratch, files);
      return SourceRows.compare(session, warehouse.dialect(), scratch, rows, snapshot);
    } catch (BadInputException e) {
      throw new BadInputException(
          "Cannot compare %s with the dump: %s.\nNothing was compared."
              .formatted(table.name(), e.getMessage()),
          e);
    }
  }
}
