package dev.rollforward.ingest.text;

import dev.rollforward.ingest.BadInputException;
import dev.rollforward.ingest.ProgressListener;
import dev.rollforward.model.SafeText;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ProxyInputStream;

/** A file that the user named, or standard input as {@code -}. */
public record InputFile(Path path) {
  private static final byte[] PARQUET_MAGIC = "PAR1".getBytes(StandardCharsets.US_ASCII);

  public String name() {
    return isStandardInput() ? "standard input" : SafeText.printable(path.toString());
  }

  /** Returns a name that does not depend on the working folder, so that a reject can store it. */
  public String fullName() {
    return isStandardInput() ? name() : path.toAbsolutePath().normalize().toString();
  }

  /**
   * Fails before the work starts, so that a mistake in the last file name does not stop it halfway.
   */
  public void requireReadable() {
    if (isStandardInput()) {
      return;
    }
    if (Files.isDirectory(path)) {
      throw new BadInputException(
          "Cannot read %s: it is a folder. Name the files in it, as in %s/*".formatted(path, path));
    }
    if (!Files.isReadable(path)) {
      throw new BadInputException(
          "Cannot read %s: %s."
              .formatted(
                  path, Files.exists(path) ? "permission is denied" : "there is no such file"));
    }
  }

  public boolean isParquet() throws IOException {
    if (!isRegularFile()) {
      return false;
    }
    try (InputStream bytes = Files.newInputStream(path)) {
      return Arrays.equals(bytes.readNBytes(PARQUET_MAGIC.length), PARQUET_MAGIC);
    }
  }

  /** Opens the bytes of a regular file between two offsets. */
  public InputStream openPart(long from, long to) throws IOException {
    return BoundedInputStream.builder()
        .setInputStream(Channels.newInputStream(Files.newByteChannel(path).position(from)))
        .setMaxCount(to - from)
        .get();
  }

  InputStream open(ProgressListener listener) throws IOException {
    long size = isRegularFile() ? Files.size(path) : 0;
    String counted = size > 0 ? name() : "bytes of " + name();
    return new ProxyInputStream(isStandardInput() ? System.in : Files.newInputStream(path)) {
      private long done;

      @Override
      protected void afterRead(int count) {
        done += Math.max(count, 0);
        listener.progress(counted, done, size);
      }

      /** A pipe throws an exception when asked this, and no reader here needs the answer. */
      @Override
      public int available() {
        return 0;
      }
    };
  }

  private boolean isRegularFile() {
    return !isStandardInput() && Files.isRegularFile(path);
  }

  private boolean isStandardInput() {
    return path.toString().equals("-");
  }
}
