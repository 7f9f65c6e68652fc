package dev.rollforward.ingest.folder;

import dev.rollforward.ingest.changes.ChangeFile;
import dev.rollforward.ingest.source.PollContext;
import dev.rollforward.ingest.text.Characters;
import dev.rollforward.ingest.text.InputFile;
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

/** Reads a file on from a mark, in pieces, and leaves a record that is not finished for later. */
final class GrowingFile {
  private static final long PIECE_BYTES = 32L << 20;

  private final InputFile file;
  private final FolderSettings settings;
  private final PollContext drain;
  private final ObjLongConsumer<FilePositions.Mark> advanced;

  /** The listener gets each new mark, with the bytes that were read since the last. */
  GrowingFile(
      Path file,
      FolderSettings settings,
      PollContext drain,
      ObjLongConsumer<FilePositions.Mark> advanced) {
    this.file = new InputFile(file);
    this.settings = settings;
    this.drain = drain;
    this.advanced = advanced;
  }

  FilePositions.Mark readOn(FilePositions.Mark start, boolean isSettled) throws IOException {
    try (TextFile text = TextFile.open(file, settings.text().encoding(), drain.listener())) {
      ChangeFile changes =
          new ChangeFile(
              file, text, settings.text(), settings.table(), drain.intake(), drain.listener());
      if (text.isZipped()) {
        return readZipped(text, changes, start, isSettled);
      }
      FilePositions.Mark mark = readFinishedRecords(text, changes, start);
      if (mark.isAtEnd() || !isSettled) {
        return mark;
      }
      // The mark stays before it: if the file grows after all, this record is read again, whole.
      read(text, changes, mark, mark.stamp().size(), false);
      FilePositions.Mark taken =
          new FilePositions.Mark(
              mark.stamp(), mark.offset(), mark.line(), mark.digest(), mark.edges(), true);
      advanced.accept(taken, 0);
      return taken;
    }
  }

  private FilePositions.Mark readFinishedRecords(
      TextFile text, ChangeFile changes, FilePositions.Mark start) throws IOException {
    FilePositions.Mark mark = start;
    for (long end = start.offset(); end < start.stamp().size(); ) {
      end = Math.min(start.stamp().size(), end + PIECE_BYTES);
      RawRecord rest = read(text, changes, mark, end, true);
      mark =
          advance(
              mark, end - LosslessText.encode(rest.text(), text.encoding()).length, rest.line());
    }
    return mark;
  }

  /** There is no way into the middle of gzip data, so it is taken only when it is whole. */
  private FilePositions.Mark readZipped(
      TextFile text, ChangeFile changes, FilePositions.Mark mark, boolean isSettled)
      throws IOException {
    long end = mark.stamp().size();
    if (!isSettled) {
      try (Reader trial = text.part(mark.offset(), end)) {
        trial.transferTo(Writer.nullWriter());
      }
    }
    return advance(mark, end, read(text, changes, mark, end, false).line());
  }

  private static RawRecord read(
      TextFile text, ChangeFile changes, FilePositions.Mark from, long end, boolean mayGrow)
      throws IOException {
    try (Reader part = text.part(from.offset(), end)) {
      return changes.read(new Characters(part, from.line()), mayGrow);
    }
  }

  private FilePositions.Mark advance(FilePositions.Mark from, long offset, long line)
      throws IOException {
    FilePositions.Mark mark = Prefixes.advance(file.path(), from, offset, line);
    FileStamp now = FileStamp.of(Files.readAttributes(file.path(), BasicFileAttributes.class));
    if (!now.equals(from.stamp()) && !now.hasGrownFrom(from.stamp())) {
      throw new IOException("it was replaced while it was being read");
    }
    advanced.accept(mark, offset - from.offset());
    return mark;
  }
}
