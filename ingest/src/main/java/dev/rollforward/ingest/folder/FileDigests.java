package dev.rollforward.ingest.folder;

import dev.rollforward.ingest.source.FilePositions.Mark;
import dev.rollforward.ingest.source.FileStamp;
import dev.rollforward.ingest.text.InputFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;

/** Tells whether a file still starts with the bytes that were read from it. */
final class FileDigests {
  // The digest is FNV-1a, because the JDK's digests cannot resume from a stored value.
  private static final long EMPTY = 0xcbf29ce484222325L;
  private static final long PRIME = 0x100000001b3L;
  private static final long EDGE_BYTES = 1 << 16;

  private FileDigests() {}

  static Mark start(FileStamp stamp) {
    return new Mark(stamp, 0, 1, EMPTY, EMPTY, false);
  }

  static Mark advance(Path file, Mark from, long offset, long line) throws IOException {
    long digest = digest(from.digest(), file, from.offset(), offset);
    return new Mark(from.stamp(), offset, line, digest, edges(file, offset), false);
  }

  /**
   * If the file has only grown, just its edges are compared, so that an append does not make us
   * read the whole file.
   */
  static boolean stillStartsWith(Path file, FileStamp now, Mark mark) throws IOException {
    return now.size() >= mark.offset()
        && edges(file, mark.offset()) == mark.edges()
        && (now.hasGrownFrom(mark.stamp())
            || digest(EMPTY, file, 0, mark.offset()) == mark.digest());
  }

  private static long edges(Path file, long end) throws IOException {
    long head = digest(EMPTY, file, 0, Math.min(end, EDGE_BYTES));
    return digest(head, file, Math.max(0, end - EDGE_BYTES), end);
  }

  private static long digest(long before, Path file, long from, long to) throws IOException {
    long digest = before;
    byte[] buffer = new byte[1 << 16];
    try (InputStream bytes = new InputFile(file).openPart(from, to)) {
      for (int count = bytes.read(buffer); count >= 0; count = bytes.read(buffer)) {
        for (int i = 0; i < count; i++) {
          digest = (digest ^ Byte.toUnsignedInt(buffer[i])) * PRIME;
        }
      }
    }
    return digest;
  }
}
