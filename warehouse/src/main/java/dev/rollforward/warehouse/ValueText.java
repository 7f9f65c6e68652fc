package dev.rollforward.warehouse;

import com.fasterxml.jackson.core.io.NumberOutput;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.Base64;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Formats values for exports and messages, without losing any digit. */
public final class ValueText {
  private static final DateTimeFormatter SECONDS =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss", Locale.ROOT);
  private static final DateTimeFormatter MICROSECONDS =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSS", Locale.ROOT);
  private static final DateTimeFormatter NANOSECONDS =
      DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss.SSSSSSSSS", Locale.ROOT);

  private ValueText() {}

  public static String of(Object value) {
    if (value instanceof BigDecimal decimal) {
      return decimal.toPlainString();
    }
    // Java 17's own toString does not always give the shortest digits.
    if (value instanceof Double number) {
      return NumberOutput.toString(number.doubleValue(), true);
    }
    if (value instanceof Float number) {
      return NumberOutput.toString(number.floatValue(), true);
    }
    if (value instanceof LocalDateTime time) {
      if (time.equals(time.truncatedTo(ChronoUnit.SECONDS))) {
        return SECONDS.format(time);
      }
      // Only an adopted table can hold nanoseconds.
      return (time.equals(time.truncatedTo(ChronoUnit.MICROS)) ? MICROSECONDS : NANOSECONDS)
          .format(time);
    }
    if (value instanceof byte[] bytes) {
      return Base64.getEncoder().encodeToString(bytes);
    }
    return value.toString();
  }

  public static @Nullable String orNull(@Nullable Object value) {
    return value == null ? null : of(value);
  }
}
