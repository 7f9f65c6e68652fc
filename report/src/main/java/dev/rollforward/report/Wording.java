package dev.rollforward.report;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import dev.rollforward.model.Day;
import dev.rollforward.model.SafeText;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How the text and the page spell numbers, days and row values. */
final class Wording {
  private static final Pattern NUMBER = Pattern.compile("-?\\d+(\\.\\d+)?");
  private static final Pattern INVISIBLE = Pattern.compile("[\\p{Cf}\\p{Zl}\\p{Zp}]");
  private static final int MAX_VALUE_LENGTH = 80;
  private static final int CONTEXT = 20;

  private Wording() {}

  static String number(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  /** Gives {@code 20161205 to 20161206}, or one day, or empty text if there are no days. */
  static String period(List<Report.TableDay> days) {
    TreeSet<Day> sorted =
        days.stream().map(Report.TableDay::day).collect(toCollection(TreeSet::new));
    if (sorted.isEmpty()) {
      return "";
    }
    return sorted.size() == 1 ? sorted.first().toString() : sorted.first() + " to " + sorted.last();
  }

  /** Escapes control characters, and characters that hide text or change its direction. */
  static String line(String text) {
    return INVISIBLE
        .matcher(SafeText.printable(text))
        .replaceAll(
            found ->
                found
                    .group()
                    .chars()
                    .mapToObj(unit -> "\\\\u" + HexFormat.of().toHexDigits((char) unit))
                    .collect(joining()));
  }

  static boolean isNumber(String text) {
    return NUMBER.matcher(text).matches();
  }

  /** Text is quoted, so that NULL, 'NULL' and '' all differ. */
  static String value(@Nullable String value) {
    return valueComparedTo(value, null);
  }

  /** A long value is cut so that its first difference from the other stays in view. */
  static String valueComparedTo(@Nullable String value, @Nullable String other) {
    if (value == null) {
      return "NULL";
    }
    int[] points = value.codePoints().toArray();
    int difference = other == null ? 0 : Arrays.mismatch(points, other.codePoints().toArray());
    int start = difference > MAX_VALUE_LENGTH - CONTEXT ? difference - CONTEXT : 0;
    int end = Math.min(points.length, start + MAX_VALUE_LENGTH);
    String shown = line(new String(points, start, end - start));
    return (start > 0 ? "…" : "")
        + (isNumber(value) ? shown : "'" + shown + "'")
        + (end < points.length ? "…" : "");
  }

  static String key(Map<String, @Nullable String> key) {
    StringJoiner text = new StringJoiner(", ");
    key.forEach((column, value) -> text.add(line(column) + "=" + value(value)));
    return text.toString();
  }
}
