package dev.rollforward.ingest.changes;

import dev.rollforward.ingest.BadInputException;
import dev.rollforward.ingest.ProgressListener;
import dev.rollforward.ingest.SourceTable;
import dev.rollforward.ingest.text.Characters;
import dev.rollforward.ingest.text.InputFile;
import dev.rollforward.ingest.text.TextFile;
import dev.rollforward.ingest.text.TextOptions;
import dev.rollforward.model.RollforwardException;
import dev.rollforward.warehouse.Warehouse;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Archives change files. Every record ends up in a log, in the rejects, or counted as skipped.
 * After a failure some records may be stored: ingest the file again, since a repeat does no harm.
 */
public final class FileIngest {
  private final IngestSession intake;
  private final IngestTally tally;
  private final ProgressListener listener;

  /** With no destinations. */
  public FileIngest(
      Warehouse warehouse,
      List<SourceTable> tables,
      IngestJournal journal,
      ProgressListener listener) {
    this(new IngestSession(warehouse, tables, List.of(), journal), listener);
  }

  public FileIngest(IngestSession intake, ProgressListener listener) {
    this.intake = intake;
    this.tally = intake.tally();
    this.listener = listener;
  }

  /**
   * Archives the files in their order.
   *
   * @param table for records that name none
   */
  public IngestTally ingest(
      List<InputFile> files, TextOptions options, @Nullable SourceTable table) {
    files.forEach(InputFile::requireReadable);
    for (InputFile file : files) {
      try (TextFile text = TextFile.open(file, options.encoding(), listener)) {
        new ChangeFile(file, text, options, table, intake, listener)
            .read(new Characters(text.reader(), 1), false);
      } catch (IOException e) {
        intake.flush();
        boolean storedAny = !tally.stored().isEmpty() || tally.rejected() > 0;
        throw new BadInputException(
            "Cannot ingest %s: %s.\n%s"
                .formatted(
                    file.name(),
                    RollforwardException.reasonOf(e),
                    storedAny
                        ? "What came before that is stored, and nothing after it. Ingesting the"
                            + " same records again is safe."
                        : "Nothing was stored."),
            e);
      }
    }
    intake.flush();
    return tally;
  }
}
