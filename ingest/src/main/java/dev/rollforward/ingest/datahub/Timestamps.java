package dev.rollforward.ingest.datahub;

import dev.rollforward.ingest.BadRecordException;
import java.time.DateTimeException;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.ChronoField;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.Locale;
import java.util.TimeZone;

/**
 * Converts between wall times and a TIMESTAMP field's microseconds. It uses GregorianCalendar, as
 * the plugin does, because java.time would move times before 1900 by minutes or days.
 */
final class Timestamps {
  // The SDK allows the years 1 to 9999 in UTC+8.
  private static final long EARLIEST = -62_135_798_400_000_000L;
  private static final long LATEST = 253_402_271_999_000_000L;
  private static final long MICROS_PER_SECOND = 1_000_000;

  private Timestamps() {}

  static long toMicros(LocalDateTime time, ZoneId zone) throws BadRecordException {
    Calendar calendar = calendar(zone);
    calendar.clear();
    calendar.set(
        time.getYear(),
        time.getMonthValue() - 1,
        time.getDayOfMonth(),
        time.getHour(),
        time.getMinute(),
        time.getSecond());
    long micros =
        checked(calendar.getTimeInMillis() * 1000 + time.getLong(ChronoField.MICRO_OF_SECOND));
    if (!toWallTime(micros, zone).equals(time)) {
      throw new BadRecordException(
          "is a time that clocks in %s skipped. Set timestamp-zone to a fixed offset"
              .formatted(zone));
    }
    return micros;
  }

  static LocalDateTime toWallTime(long micros, ZoneId zone) throws BadRecordException {
    Calendar calendar = calendar(zone);
    calendar.setTimeInMillis(Math.floorDiv(checked(micros), 1000));
    if (calendar.get(Calendar.ERA) != GregorianCalendar.AD) {
      throw new BadRecordException("is before the year 1");
    }
    try {
      return LocalDateTime.of(
          calendar.get(Calendar.YEAR),
          calendar.get(Calendar.MONTH) + 1,
          calendar.get(Calendar.DAY_OF_MONTH),
          calendar.get(Calendar.HOUR_OF_DAY),
          calendar.get(Calendar.MINUTE),
          calendar.get(Calendar.SECOND),
          (int) Math.floorMod(micros, MICROS_PER_SECOND) * 1000);
    } catch (DateTimeException e) {
      throw new BadRecordException("is a leap day that only the Julian calendar has", e);
    }
  }

  static long checked(long micros) throws BadRecordException {
    if (micros < EARLIEST || micros > LATEST) {
      throw new BadRecordException("is outside DataHub's years 1 to 9999 in UTC+8");
    }
    return micros;
  }

  private static Calendar calendar(ZoneId zone) {
    return new GregorianCalendar(TimeZone.getTimeZone(zone), Locale.ROOT);
  }
}
