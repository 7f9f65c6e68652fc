package dev.rollforward.ingest.text;

import java.io.IOException;
import java.io.InputStream;
import java.util.Objects;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;

/**
 * Unzips every member of a gzip stream. Java's own reader stops silently at a member that is cut
 * short or is not gzip.
 */
final class GunzipStream extends InputStream {
  /** Real changes compress 10 to 200 times. A file of nothing but blanks compresses 1000 times. */
  private static final long MAX_EXPANSION = 500;

  private static final long UNCHECKED_BYTES = 64L << 20;

  private final GzipCompressorInputStream members;

  GunzipStream(InputStream zipped) throws IOException {
    try {
      this.members =
          GzipCompressorInputStream.builder()
              .setInputStream(zipped)
              .setDecompressConcatenated(true)
              .get();
    } catch (IOException e) {
      throw damaged(e);
    }
  }

  @Override
  public int read(byte[] target, int offset, int length) throws IOException {
    if (members.getUncompressedCount()
        > UNCHECKED_BYTES + MAX_EXPANSION * members.getCompressedCount()) {
      throw new IOException(
          "its gzip data expands over %s times, which no real file does. If it is real, unpack it first"
              .formatted(MAX_EXPANSION));
    }
    try {
      return members.read(target, offset, length);
    } catch (IOException e) {
      throw damaged(e);
    }
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public void close() throws IOException {
    members.close();
  }

  private static IOException damaged(IOException cause) {
    return new IOException(
        "its gzip data is cut short or damaged ("
            + Objects.toString(cause.getMessage(), "it ends early")
            + ")",
        cause);
  }
}
