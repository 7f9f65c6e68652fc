package dev.rollforward.ingest.values;

import dev.rollforward.ingest.BadRecordException;
import dev.rollforward.model.ColumnType;
import dev.rollforward.warehouse.ValueText;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads numbers without rounding or overflow. A zero loses its sign, because DuckDB's Parquet
 * writer would give every zero in a column the sign of the first.
 */
final class Numbers {
  private static final int LONGEST_NUMBER = 1100;
  private static final int SAFE_LONG_LENGTH = 18;
  private static final long NOT_SHORT = Long.MIN_VALUE;
  private static final int LONG_DIGITS = 19;
  private static final int SAFE_DOUBLE_DIGITS = 15;

  private Numbers() {}

  static long integer(String text, long lowest, long highest) throws BadRecordException {
    long value = shortInteger(text);
    if (value == NOT_SHORT) {
      BigDecimal number = number(text);
      if (number.scale() > 0) {
        throw new BadRecordException("is not a whole number");
      }
      if (wholeDigits(number) > LONG_DIGITS || number.toBigInteger().bitLength() >= Long.SIZE) {
        throw outOfRange(lowest, highest);
      }
      value = number.longValueExact();
    }
    if (value < lowest || value > highest) {
      throw outOfRange(lowest, highest);
    }
    return value;
  }

  static BigDecimal decimal(String text, ColumnType type) throws BadRecordException {
    BigDecimal number = number(text);
    if (number.scale() > type.scale()) {
      throw new BadRecordException("has more than " + type.scale() + " decimal places");
    }
    int maxDigits = type.precision() - type.scale();
    if (number.signum() != 0 && wholeDigits(number) > maxDigits) {
      throw new BadRecordException("has more than " + maxDigits + " digits before the point");
    }
    return number.setScale(type.scale(), RoundingMode.UNNECESSARY);
  }

  static double doublePrecision(String text) throws BadRecordException {
    Double special = notFinite(text);
    if (special != null) {
      return special;
    }
    BigDecimal number = number(text);

    double value = number.doubleValue();
    boolean isNormal = Double.isFinite(value) && Math.abs(value) >= Double.MIN_NORMAL;
    if (!isNormal || number.precision() > SAFE_DOUBLE_DIGITS) {
      requireNotRounded(number, value, ValueText.of(value), Double.toString(value));
    }
    return value;
  }

  static float singlePrecision(String text) throws BadRecordException {
    Double special = notFinite(text);
    if (special != null) {
      return special.floatValue();
    }
    BigDecimal number = number(text);

    float value = Float.parseFloat(number.toString());
    requireNotRounded(
        number, value, ValueText.of(value), Float.toString(value), ValueText.of((double) value));
    return value;
  }

  /**
   * Fails unless the number is a way to print the stored value: either rounded to the number's own
   * count of digits, or in one of the usual short forms. For example, no double is exactly 0.1, but
   * one prints as 0.1, so 0.1 is accepted. No double prints as 9007199254740993.
   */
  private static void requireNotRounded(BigDecimal number, double stored, String... usualForms)
      throws BadRecordException {
    if (Double.isInfinite(stored)) {
      throw new BadRecordException("is too large");
    }
    BigDecimal exact = new BigDecimal(stored);
    for (RoundingMode mode : List.of(RoundingMode.HALF_UP, RoundingMode.HALF_DOWN)) {
      if (exact.round(new MathContext(number.precision(), mode)).compareTo(number) == 0) {
        return;
      }
    }
    if (Stream.of(usualForms).noneMatch(form -> new BigDecimal(form).compareTo(number) == 0)) {
      throw new BadRecordException(
          "would be rounded to " + usualForms[0] + ". Use a decimal column");
    }
  }

  /**
   * Parses a number and drops its trailing zeros, so that its scale and precision are the smallest
   * possible.
   */
  private static BigDecimal number(String text) throws BadRecordException {
    if (text.length() > LONGEST_NUMBER) {
      throw new BadRecordException("is too long for a number");
    }
    try {
      return new BigDecimal(text).stripTrailingZeros();
    } catch (NumberFormatException | ArithmeticException e) {
      throw new BadRecordException(
          text.contains(",")
              ? "is not a number. Outside CSV it needs a decimal point and no thousands separator"
              : "is not a number",
          e);
    }
  }

  private static @Nullable Double notFinite(String text) {
    boolean endsInLetter = !text.isEmpty() && text.charAt(text.length() - 1) > '9';
    if (!endsInLetter) {
      return null;
    }
    return switch (text.toLowerCase(Locale.ROOT)) {
      case "nan" -> Double.NaN;
      case "inf", "infinity" -> Double.POSITIVE_INFINITY;
      case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
      default -> null;
    };
  }

  private static long wholeDigits(BigDecimal number) {
    return (long) number.precision() - number.scale();
  }

  /** A fast path for plain digits that cannot overflow. Any other text gives {@code NOT_SHORT}. */
  private static long shortInteger(String text) {
    int start = text.startsWith("-") ? 1 : 0;
    if (text.length() == start || text.length() > SAFE_LONG_LENGTH) {
      return NOT_SHORT;
    }
    long value = 0;
    for (int i = start; i < text.length(); i++) {
      int digit = text.charAt(i) - '0';
      if (digit < 0 || digit > 9) {
        return NOT_SHORT;
      }
      value = 10 * value + digit;
    }
    return start == 0 ? value : -value;
  }

  private static BadRecordException outOfRange(long lowest, long highest) {
    return new BadRecordException("is outside " + lowest + " to " + highest);
  }
}
