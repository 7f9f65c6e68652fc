package dev.rollforward.model;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.regex.Pattern;

/** One business day, which is also one {@code ds} partition of every table. */
public record Day(LocalDate date) implements Comparable<Day> {
  private static final Pattern SPELLING = Pattern.compile("\\d{8}|\\d{4}-\\d\\d-\\d\\d");

  public Day {
    if (date.getYear() < 1 || date.getYear() > 9999) {
      throw new IllegalArgumentException(date + " is outside the years 1 to 9999");
    }
  }

  /** Reads {@code 20161206} or {@code 2016-12-06}. */
  public static Day parse(String text) {
    String problem = "'" + text + "' is not a day. Write it as 20161206 or 2016-12-06";
    if (!SPELLING.matcher(text).matches()) {
      throw new IllegalArgumentException(problem);
    }
    try {
      return new Day(LocalDate.parse(text.replace("-", ""), DateTimeFormatter.BASIC_ISO_DATE));
    } catch (DateTimeParseException e) {
      throw new IllegalArgumentException(problem, e);
    }
  }

  /** Returns the day on which an instant falls in the business zone. */
  public static Day of(Instant instant, ZoneId businessZone) {
    return new Day(LocalDate.ofInstant(instant, businessZone));
  }

  public Day next() {
    return new Day(date.plusDays(1));
  }

  public Day previous() {
    return new Day(date.minusDays(1));
  }

  public Day plus(long days) {
    return new Day(date.plusDays(days));
  }

  public boolean isAfter(Day other) {
    return date.isAfter(other.date);
  }

  public boolean isBefore(Day other) {
    return date.isBefore(other.date);
  }

  @Override
  public int compareTo(Day other) {
    return date.compareTo(other.date);
  }

  /**
   * Returns the partition value, {@code yyyyMMdd}. The ledger and fingerprints store this spelling.
   */
  @Override
  public String toString() {
    return DateTimeFormatter.BASIC_ISO_DATE.format(date);
  }
}
