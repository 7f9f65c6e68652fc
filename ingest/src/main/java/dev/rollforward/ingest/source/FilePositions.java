package dev.rollforward.ingest.source;

import java.util.Map;
import java.util.Set;

/** How far each file of a folder has been read. */
public interface FilePositions {
  /**
   * A place in a file.
   *
   * @param stamp the state of the file when it was last read
   * @param offset the first byte that is not part of a finished record
   * @param line the line of that byte
   * @param digest the digest of all the bytes before the offset
   * @param edges the digest of the first and last 64 KB before the offset
   * @param endTaken whether the bytes after the offset were ingested as a last record
   */
  record Mark(FileStamp stamp, long offset, long line, long digest, long edges, boolean endTaken) {
    /** Returns the same place, in another state of the file. */
    public Mark with(FileStamp newStamp, boolean isEndTaken) {
      return new Mark(newStamp, offset, line, digest, edges, isEndTaken);
    }

    public boolean isAtEnd() {
      return endTaken || offset == stamp.size();
    }
  }

  /** Returns each file's mark, by its path within the folder. */
  Map<String, Mark> of(String source);

  /**
   * Saves the changed marks and removes those of the files that are gone, durably and in one step.
   */
  void save(String source, Map<String, Mark> changed, Set<String> gone);
}
