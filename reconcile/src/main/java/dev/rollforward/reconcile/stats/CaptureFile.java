package dev.rollforward.reconcile.stats;

import dev.rollforward.ingest.text.InputFile;
import dev.rollforward.ingest.text.LosslessText;
import dev.rollforward.ingest.text.RawRecord;
import dev.rollforward.ingest.text.TextFile;
import dev.rollforward.model.RollforwardException;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.charset.Charset;
import java.nio.file.Path;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Reads a capture from a file. */
final class CaptureFile {

  private CaptureFile() {}

  static Capture read(Path file, @Nullable Charset encoding) throws IOException {
    try (TextFile input = TextFile.open(new InputFile(file), encoding, note -> {})) {
      StringWriter text = new StringWriter();
      IOUtils.copyLarge(input.reader(), text, 0, Capture.MAX_LENGTH + 1L);
      Capture capture = Capture.parse(text.toString(), null);
      if (LosslessText.hasLoneSurrogate(text.toString())
          && needsEveryByte(capture, text.toString())) {
        throw new IOException(RawRecord.undecodableReason(input.encoding()));
      }
      return capture;
    }
  }

  /** Bytes that do not decode are harmless in a banner, but not in the name of a table. */
  private static boolean needsEveryByte(Capture capture, String text) {
    Capture withoutThem = Capture.parse(text.replaceAll("\\p{Cs}", "?"), null);
    return capture.readings().isEmpty() || !capture.readings().equals(withoutThem.readings());
  }

  /** The decoder's advice names the options of other commands, so it is reworded here. */
  static String reasonOf(IOException error) {
    return RollforwardException.reasonOf(error)
        .replace("--encoding, such as --encoding", "stats.encoding, such as")
        .replace("as CSV", "as text");
  }
}
