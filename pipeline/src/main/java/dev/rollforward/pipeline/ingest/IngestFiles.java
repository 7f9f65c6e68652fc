package dev.rollforward.pipeline.ingest;

import dev.rollforward.ingest.changelog.IngestSession;
import dev.rollforward.ingest.changelog.IngestTally;
import dev.rollforward.ingest.files.FileIngest;
import dev.rollforward.ingest.table.SourceTable;
import dev.rollforward.ingest.text.InputFile;
import dev.rollforward.ingest.text.TextOptions;
import dev.rollforward.ingest.values.Notation;
import dev.rollforward.pipeline.Pipeline;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Stores change files in the logs. It needs no lease, because it only appends and a repeat does no
 * harm.
 */
public final class IngestFiles {
  private IngestFiles() {}

  /**
   * Reads the files in their order.
   *
   * @param table the table of records that name none
   */
  public static IngestTally run(
      Pipeline pipeline,
      List<InputFile> files,
      TextOptions text,
      Notation notation,
      @Nullable SourceTable table) {
    IngestSession session =
        new IngestSession(
            pipeline.warehouse(),
            allTables(pipeline, notation),
            pipeline.dataHub().openDestinations(name -> true),
            pipeline.ledger(),
            new IngestTally());
    return new FileIngest(session, pipeline.caller()).ingest(files, text, table);
  }

  static List<SourceTable> allTables(Pipeline pipeline, Notation notation) {
    return pipeline.settings().tables().stream()
        .map(table -> table.source().with(notation))
        .toList();
  }
}
