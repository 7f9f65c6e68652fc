package dev.rollforward.model;

import java.util.HexFormat;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** Makes a user's text safe to show on one line of a terminal or a log. */
public final class SafeText {
  private static final int LONGEST_EXCERPT = 80;

  private SafeText() {}

  /** Formats a key, as in {@code oid=1, pid=NULL}. */
  public static String ofKey(Map<String, @Nullable String> key) {
    StringJoiner text = new StringJoiner(", ");
    key.forEach((name, value) -> text.add(name + "=" + (value == null ? "NULL" : excerpt(value))));
    return text.toString();
  }

  /** Shortens a user's text to 80 characters, and escapes its control characters. */
  public static String excerpt(String text) {
    return text.length() > LONGEST_EXCERPT
        ? printable(text.substring(0, LONGEST_EXCERPT)) + "..."
        : printable(text);
  }

  /** Escapes control characters, which a terminal would otherwise obey. */
  public static String printable(String text) {
    StringBuilder safe = new StringBuilder();
    for (int point : text.codePoints().toArray()) {
      if (Character.isISOControl(point) || Character.getType(point) == Character.SURROGATE) {
        safe.append("\\u").append(HexFormat.of().toHexDigits((char) point));
      } else {
        safe.appendCodePoint(point);
      }
    }
    return safe.toString();
  }
}
