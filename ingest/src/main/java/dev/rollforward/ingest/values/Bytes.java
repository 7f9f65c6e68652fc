package dev.rollforward.ingest.values;

import dev.rollforward.ingest.BadRecordException;
import java.util.Base64;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads binary values from text. */
public final class Bytes {
  private static final Pattern HEX = Pattern.compile("(?:[0-9A-F]{2})++|(?:[0-9a-f]{2})++");

  /**
   * The base64 of a zero byte followed by small bytes, such as AAEC. Hex text rarely looks like
   * this.
   */
  private static final Pattern LIKELY_BASE64 = Pattern.compile("AA[A-F]{2}(?:[A-F]{4})*+");

  private Bytes() {}

  static byte[] parse(String text, Notation.@Nullable Binary stated) throws BadRecordException {
    if (stated == Notation.Binary.HEX) {
      try {
        return HexFormat.of()
            .parseHex(text.startsWith("0x") || text.startsWith("\\x") ? text.substring(2) : text);
      } catch (IllegalArgumentException e) {
        throw new BadRecordException("is not hex", e);
      }
    }
    boolean mayBeHex = HEX.matcher(text.startsWith("0x") ? text.substring(2) : text).matches();
    if (stated == null && mayBeHex && !LIKELY_BASE64.matcher(text).matches()) {
      throw new BadRecordException(
          "could be hex or base64. " + Notation.remedy("binary", "hex or base64"));
    }
    return base64(text);
  }

  /** Whether {@link #parse} takes a value as base64 although it is also valid hex. */
  public static boolean isGuess(@Nullable Object raw, Notation notation) {
    return notation.binary() == null
        && raw instanceof String text
        && LIKELY_BASE64.matcher(text).matches();
  }

  /** Tells the user of such a guess. */
  public static String guessWarning(String table, String column) {
    return "Warning: %s.%s has values that could be hex or base64, and they were read as base64. %s."
        .formatted(table, column, Notation.remedy("binary", "hex or base64"));
  }

  public static byte[] base64(String text) throws BadRecordException {
    try {
      return Base64.getDecoder().decode(text.replace("\r", "").replace("\n", ""));
    } catch (IllegalArgumentException e) {
      throw new BadRecordException("is not base64", e);
    }
  }
}
