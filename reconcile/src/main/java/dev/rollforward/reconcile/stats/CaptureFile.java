package dev.rollforward.reconcile.stats;

import dev.rollforward.ingest.ProgressListener;
import dev.rollforward.ingest.text.InputFile;
import dev.rollforward.ingest.text.TextFile;
import dev.rollforward.model.RollforwardException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Reads a capture from a file. */
final class CaptureFile {
  /** A capture is too small to show progress for. */
  private static final ProgressListener SILENT =
      new ProgressListener() {
        @Override
        public void progress(String input, long done, long size) {}

        @Override
        public void note(String message) {}
      };

  private CaptureFile() {}

  static Capture read(Path file, @Nullable Charset encoding) throws IOException {
    try (TextFile input = TextFile.open(new InputFile(file), encoding, SILENT)) {
      StringBuilder text = new StringBuilder();
      char[] buffer = new char[1 << 13];
      int count;
      while (text.length() <= Capture.LONGEST && (count = input.reader().read(buffer)) >= 0) {
        text.append(buffer, 0, count);
      }
      return Capture.parse(text.toString(), null);
    }
  }

  /** The decoder's advice names the options of other commands, so it is reworded here. */
  static String reasonOf(IOException error) {
    return RollforwardException.reasonOf(error)
        .replace("--encoding, such as --encoding", "stats.encoding, such as")
        .replace("as CSV", "as text");
  }
}
