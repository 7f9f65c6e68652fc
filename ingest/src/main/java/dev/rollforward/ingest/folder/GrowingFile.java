package dev.rollforward.ingest.folder;

import dev.rollforward.ingest.files.ChangeFile;
import dev.rollforward.ingest.source.FilePositions.Mark;
import dev.rollforward.ingest.source.FileStamp;
import dev.rollforward.ingest.source.PollContext;
import dev.rollforward.ingest.text.InputFile;
import dev.rollforward.ingest.text.LookaheadReader;
import dev.rollforward.ingest.text.LosslessText;
import dev.rollforward.ingest.text.RawRecord;
import dev.rollforward.ingest.text.TextFile;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.function.ObjLongConsumer;

/** Reads a file in pieces from a mark, and leaves an unfinished record for later. */
final class GrowingFile {
  private static final long PIECE_BYTES = 32L << 20;

  private final InputFile file;
  private final FolderSettings settings;
  private final PollContext context;
  private final ObjLongConsumer<Mark> advanced;

  /** The callback gets each new mark, with the number of bytes read since the previous one. */
  GrowingFile(
      Path file, FolderSettings settings, PollContext context, ObjLongConsumer<Mark> advanced) {
    this.file = new InputFile(file);
    this.settings = settings;
    this.context = context;
    this.advanced = advanced;
  }

  Mark readOn(Mark start, boolean isSettled) throws IOException {
    try (TextFile text = TextFile.open(file, settings.text().encoding(), context.listener())) {
      ChangeFile changes =
          new ChangeFile(
              file, text, settings.text(), settings.table(), context.session(), context.listener());
      if (text.isZipped()) {
        return readZipped(text, changes, start, isSettled);
      }
      Mark mark = readFinishedRecords(text, changes, start);
      if (mark.isAtEnd() || !isSettled) {
        return mark;
      }
      // The mark stays before the unfinished record, so that it is read again, whole, if the file
      // grows after all.
      read(text, changes, mark, mark.stamp().size(), false);
      Mark taken = mark.with(mark.stamp(), true);
      advanced.accept(taken, 0);
      return taken;
    }
  }

  private Mark readFinishedRecords(TextFile text, ChangeFile changes, Mark start)
      throws IOException {
    Mark mark = start;
    for (long end = start.offset(); end < start.stamp().size(); ) {
      end = Math.min(start.stamp().size(), end + PIECE_BYTES);
      RawRecord rest = read(text, changes, mark, end, true);
      mark =
          advance(
              mark, end - LosslessText.encode(rest.text(), text.encoding()).length, rest.line());
    }
    return mark;
  }

  /**
   * Reading cannot resume in the middle of a gzip member, so the data is ingested only once it is
   * complete.
   */
  private Mark readZipped(TextFile text, ChangeFile changes, Mark mark, boolean isSettled)
      throws IOException {
    long end = mark.stamp().size();
    if (!isSettled) {
      try (Reader dryRun = text.part(mark.offset(), end)) {
        dryRun.transferTo(Writer.nullWriter());
      }
    }
    return advance(mark, end, read(text, changes, mark, end, false).line());
  }

  private static RawRecord read(
      TextFile text, ChangeFile changes, Mark from, long end, boolean mayGrow) throws IOException {
    try (Reader part = text.part(from.offset(), end)) {
      return changes.read(new LookaheadReader(part, from.line()), mayGrow);
    }
  }

  private Mark advance(Mark from, long offset, long line) throws IOException {
    Mark mark = FileDigests.advance(file.path(), from, offset, line);
    FileStamp now = FileStamp.of(Files.readAttributes(file.path(), BasicFileAttributes.class));
    if (!now.equals(from.stamp()) && !now.hasGrownFrom(from.stamp())) {
      throw new IOException("it was replaced while it was being read");
    }
    advanced.accept(mark, offset - from.offset());
    return mark;
  }
}
