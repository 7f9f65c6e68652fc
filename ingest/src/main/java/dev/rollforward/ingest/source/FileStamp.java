package dev.rollforward.ingest.source;

import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.Objects;
import java.util.concurrent.TimeUnit;

/**
 * The attributes that show whether a file has changed.
 *
 * @param inode empty if the file system has none
 */
public record FileStamp(String inode, long size, long modifiedNanos) {
  public static FileStamp of(BasicFileAttributes attributes) {
    return new FileStamp(
        Objects.toString(attributes.fileKey(), ""),
        attributes.size(),
        attributes.lastModifiedTime().to(TimeUnit.NANOSECONDS));
  }

  public Instant modified() {
    return Instant.EPOCH.plusNanos(modifiedNanos);
  }

  public boolean hasGrownFrom(FileStamp earlier) {
    return inode.equals(earlier.inode) && size > earlier.size;
  }
}
