package dev.rollforward.ingest.values;

import dev.rollforward.ingest.BadRecordException;
import java.time.DateTimeException;
import java.time.Month;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites the dates of spreadsheets and of Oracle's tools with the year first. For example, {@code
 * 06-DEC-2016} becomes {@code 2016-12-06}. It never guesses an order or a century.
 */
final class DateSpellings {
  private static final String TIME =
      "(?:,?[ :T] ?(?<halfBefore>上午|下午)?"
          + " ?(?<hour>\\d\\d?)[:.](?<minute>\\d\\d)(?:[:.](?<second>\\d\\d)(?:[.,](?<fraction>\\d{1,9}))?)?["
          + " \u202f]?(?<halfAfter>[AP]M|上午|下午)?(?<zone> ?(?:Z|UTC|[+-]\\d\\d(?::?\\d\\d)?))?)?";
  private static final String YEAR = "(?<year>\\d{4}|\\d\\d)";
  private static final Pattern COMPACT =
      Pattern.compile(
          "(\\d{4})(\\d\\d)(\\d\\d)(?:[ T]?(\\d\\d):?(\\d\\d):?(\\d\\d)(\\.\\d{1,9})?)?");
  private static final Pattern DAY_OR_MONTH_FIRST =
      spelling("(?<day>\\d\\d?)(?<mark>[-/.])(?<month>\\d\\d?)\\k<mark>" + YEAR);
  private static final List<Pattern> UNAMBIGUOUS =
      List.of(
          spelling("(?<year>\\d{4})[-/.年](?<month>\\d\\d?)[-/.月](?<day>\\d\\d?)日?"),
          spelling("(?<day>\\d\\d?)[- /]?(?<month>[A-Z]{3,9}|\\d\\d?月) ?[- /]?" + YEAR),
          spelling("(?<month>[A-Z]{3,9})\\.? (?<day>\\d\\d?),? " + YEAR));

  private DateSpellings() {}

  static String yearFirst(String text, Notation notation) throws BadRecordException {
    if (COMPACT.matcher(text).matches()) {
      return COMPACT
          .matcher(text)
          .replaceFirst(text.length() == 8 ? "$1-$2-$3" : "$1-$2-$3 $4:$5:$6$7");
    }
    for (Pattern spelling : UNAMBIGUOUS) {
      Matcher parts = spelling.matcher(text);
      if (parts.matches()) {
        return join(parts, month(parts.group("month")), parts.group("day"), notation);
      }
    }
    Matcher parts = DAY_OR_MONTH_FIRST.matcher(text);
    if (!parts.matches()) {
      throw new BadRecordException(
          "is not a time such as 2016-12-06 or 2016-12-06 15:15:28.000141");
    }
    String first = parts.group("day");
    String second = parts.group("month");
    return isDayFirst(parts, notation)
        ? join(parts, second, first, notation)
        : join(parts, first, second, notation);
  }

  private static boolean isDayFirst(Matcher parts, Notation notation) throws BadRecordException {
    if (notation.dateOrder() != null) {
      return notation.dateOrder() == Notation.DateOrder.DMY;
    }
    int first = Integer.parseInt(parts.group("day"));
    int second = Integer.parseInt(parts.group("month"));
    // With a two-digit year, as in 13/12/16, the year could also come first.
    if (parts.group("year").length() == 2 || (first != second && first <= 12 && second <= 12)) {
      throw new BadRecordException(
          "could have the day or the month first. " + Notation.remedy("date-order", "dmy or mdy"));
    }
    return first > 12;
  }

  private static String month(String written) throws BadRecordException {
    if (Character.isDigit(written.charAt(0))) {
      return written.replace("月", "");
    }
    for (Month month : Month.values()) {
      if (month.name().startsWith(written.toUpperCase(Locale.ROOT))) {
        return Integer.toString(month.getValue());
      }
    }
    throw new BadRecordException("names no month in English");
  }

  private static String join(Matcher parts, String month, String day, Notation notation)
      throws BadRecordException {
    String date = year(parts.group("year"), notation) + "-" + month + "-" + day;
    if (parts.group("hour") == null) {
      return date;
    }
    String second = Objects.toString(parts.group("second"), "00");
    String fraction = Objects.toString(parts.group("fraction"), "0");
    String time = hour(parts) + ":" + parts.group("minute") + ":" + second + "." + fraction;
    return date + " " + time + offset(parts.group("zone"));
  }

  private static String offset(@Nullable String zone) throws BadRecordException {
    try {
      return zone == null
          ? ""
          : ZoneOffset.of(zone.strip().toUpperCase(Locale.ROOT).replace("UTC", "Z")).getId();
    } catch (DateTimeException e) {
      throw new BadRecordException("has an offset that no zone has", e);
    }
  }

  private static String year(String digits, Notation notation) throws BadRecordException {
    if (digits.length() > 2) {
      return digits;
    }
    Integer first = notation.firstYear();
    if (first == null) {
      throw new BadRecordException(
          "has no century. "
              + Notation.remedy("first-year", "1950 to read its year as one of 1950 to 2049"));
    }
    return String.format(
        Locale.ROOT, "%04d", first + Math.floorMod(Integer.parseInt(digits) - first, 100));
  }

  private static int hour(Matcher parts) throws BadRecordException {
    int hour = Integer.parseInt(parts.group("hour"));
    String half =
        parts.group("halfBefore") == null ? parts.group("halfAfter") : parts.group("halfBefore");
    if (half == null) {
      return hour;
    }
    if (hour < 1 || hour > 12) {
      throw new BadRecordException("has an hour that a 12-hour clock lacks");
    }
    return hour % 12 + (half.equalsIgnoreCase("PM") || half.equals("下午") ? 12 : 0);
  }

  private static Pattern spelling(String date) {
    return Pattern.compile(date + TIME, Pattern.CASE_INSENSITIVE);
  }
}
