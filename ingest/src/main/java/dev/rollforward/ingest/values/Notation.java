package dev.rollforward.ingest.values;

import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/**
 * How a source writes the values that could be read in more than one way. If a component is null, a
 * value that needs it is refused.
 *
 * @param firstYear the start of the 100 years in which a two-digit year lies
 * @param decimalMark the decimal mark in CSV; the other of comma and point may separate thousands
 * @param instantZone the zone in which an instant becomes a wall time
 */
public record Notation(
    @Nullable DateOrder dateOrder,
    @Nullable Integer firstYear,
    @Nullable Character decimalMark,
    @Nullable Binary binary,
    @Nullable ZoneId instantZone) {
  public static final Notation UNSTATED = new Notation(null, null, null, null, null);

  public enum DateOrder {
    DMY,
    MDY
  }

  public enum Binary {
    BASE64,
    HEX
  }

  public Notation {
    if (firstYear != null) {
      checkFirstYear(firstYear);
    }
    if (decimalMark != null && decimalMark != '.' && decimalMark != ',') {
      throw new IllegalArgumentException("decimal-mark is a point or a comma");
    }
  }

  public static int checkFirstYear(int year) {
    if (year < 1 || year > 9900) {
      throw new IllegalArgumentException("first-year is a year such as 1950");
    }
    return year;
  }

  /** Fills whatever this notation leaves unstated from the other. */
  public Notation or(Notation other) {
    return new Notation(
        dateOrder == null ? other.dateOrder : dateOrder,
        firstYear == null ? other.firstYear : firstYear,
        decimalMark == null ? other.decimalMark : decimalMark,
        binary == null ? other.binary : binary,
        instantZone == null ? other.instantZone : instantZone);
  }

  /** Names an option and its setting, for the end of a message. */
  public static String remedy(String name, String values) {
    return "Give --%s %s, or set notation.%s".formatted(name, values, name);
  }
}
