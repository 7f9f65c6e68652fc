package dev.rollforward.ingest.folder;

import java.util.Map;
import java.util.Set;

/** How far each file of a folder has been read. */
public interface FilePositions {
  /**
   * A place in a file.
   *
   * @param stamp the file when it was last read
   * @param offset the first byte that is not part of a finished record
   * @param line the line of that byte
   * @param digest of all the bytes before it
   * @param edges of the first and the last few of them
   * @param endTaken whether the bytes after it were taken as a last record
   */
  record Mark(FileStamp stamp, long offset, long line, long digest, long edges, boolean endTaken) {
    boolean isAtEnd() {
      return endTaken || offset == stamp.size();
    }
  }

  /** By the path within the folder. */
  Map<String, Mark> of(String source);

  /** Durably, and in one step. */
  void save(String source, Map<String, Mark> changed, Set<String> gone);
}
