package dev.rollforward.ingest.text;

import dev.rollforward.ingest.BadRecordException;
import java.io.IOException;
import java.nio.charset.Charset;

/**
 * The whole text of one record, and the line on which it starts.
 *
 * @param text may hold undecodable bytes, escaped by {@link LosslessText}
 */
public record RawRecord(String text, long line) {
  /** This fits the largest value in base64, and is as much as a heap of 256 MB can take. */
  static final int MAX_CHARACTERS = 16_000_000;

  private static final int USUAL_CHARACTERS = 1 << 20;

  /** Fails if some of the record's bytes were not text in the file's encoding. */
  public void requireDecoded(Charset encoding) throws BadRecordException {
    if (LosslessText.hasLoneSurrogate(text)) {
      throw new BadRecordException(undecodableReason(encoding));
    }
  }

  /** The wording must not change, because a retry recognizes stored rejects by it. */
  public static String undecodableReason(Charset encoding) {
    return "it is not %s text. Name the encoding with --encoding, such as --encoding GBK"
        .formatted(encoding);
  }

  /**
   * Returns a buffer's text and empties it. After a huge record, it also frees the buffer's memory.
   */
  static String takeText(StringBuilder buffer) {
    String text = buffer.toString();
    buffer.setLength(0);
    if (text.length() > USUAL_CHARACTERS) {
      buffer.trimToSize();
    }
    return text;
  }

  static IOException tooLong(long line) {
    return new IOException(
        "the record on line %s is longer than %s characters".formatted(line, MAX_CHARACTERS));
  }
}
