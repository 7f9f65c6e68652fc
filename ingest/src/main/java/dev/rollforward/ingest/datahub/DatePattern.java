package dev.rollforward.ingest.datahub;

import dev.rollforward.ingest.BadRecordException;
import java.text.ParsePosition;
import java.text.SimpleDateFormat;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Date;
import java.util.Locale;
import java.util.TimeZone;

/**
 * The plugin's {@code dateFormat}. Users copy it from the plugin, so it stays a SimpleDateFormat
 * pattern: DateTimeFormatter reads some letters and old dates differently. It is read strictly
 * here, and a fraction at its end keeps its microseconds.
 */
public final class DatePattern {
  private static final int MICRO_DIGITS = 6;
  private static final long MICROS_PER_SECOND = 1_000_000;

  private final String pattern;
  private final String wholeSeconds;

  public DatePattern(String pattern) {
    this.pattern = pattern;
    this.wholeSeconds = pattern.replaceFirst("S+$", "");
    if (wholeSeconds.contains("SSSS")) {
      throw new IllegalArgumentException(
          "a fraction finer than SSS must come at the pattern's end");
    }
    format(ZoneOffset.UTC);
  }

  @SuppressWarnings("JavaUtilDate") // SimpleDateFormat has no other result.
  long toMicros(String text, ZoneId zone) throws BadRecordException {
    ParsePosition position = new ParsePosition(0);
    Date time = format(zone).parse(text, position);
    String fraction = text.substring(position.getIndex());
    if (time == null || !fraction.matches(hasFraction() ? "\\d{1,6}0*" : "")) {
      throw new BadRecordException("is not exactly a time in the date-format " + pattern);
    }
    return time.getTime() * 1000 + Long.parseLong((fraction + "000000").substring(0, MICRO_DIGITS));
  }

  String toText(long micros, ZoneId zone) throws BadRecordException {
    String text = format(zone).format(Math.floorDiv(micros, 1000));
    if (hasFraction()) {
      String digits =
          Long.toString(MICROS_PER_SECOND + Math.floorMod(micros, MICROS_PER_SECOND)).substring(1);
      int width = pattern.length() - wholeSeconds.length();
      String significant = digits.replaceFirst("0+$", "");
      text += significant + "0".repeat(Math.max(0, width - significant.length()));
    }
    if (toMicros(text, zone) != micros) {
      throw new BadRecordException("would be cut by the date-format " + pattern);
    }
    return text;
  }

  private boolean hasFraction() {
    return !wholeSeconds.equals(pattern);
  }

  private SimpleDateFormat format(ZoneId zone) {
    SimpleDateFormat format = new SimpleDateFormat(wholeSeconds, Locale.ENGLISH);
    format.setTimeZone(TimeZone.getTimeZone(zone));
    format.setLenient(false);
    return format;
  }
}
