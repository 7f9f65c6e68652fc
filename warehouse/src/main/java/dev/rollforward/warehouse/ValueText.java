package dev.rollforward.warehouse;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.rollforward.model.ColumnType;
import java.math.BigDecimal;
import java.time.LocalDate;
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

  /** Reads what {@link #of} wrote for a column of this type, or of a narrower one. */
  public static Object parse(String text, ColumnType type) {
    return switch (type.kind()) {
      case TINYINT, SMALLINT, INT, BIGINT -> Long.valueOf(text);
      case FLOAT -> Float.valueOf(text);
      case DOUBLE -> Double.valueOf(text);
      case DECIMAL -> new BigDecimal(text).setScale(type.scale());
      case BOOLEAN -> Boolean.valueOf(text);
      case STRING, CHAR -> text;
      case BINARY -> Base64.getDecoder().decode(text);
      case DATE -> LocalDate.parse(text);
      case TIMESTAMP ->
          text.contains(" ")
              ? LocalDateTime.parse(text.replace(' ', 'T'))
              : LocalDate.parse(text).atStartOfDay();
    };
  }

  public static @Nullable String orNull(@Nullable Object value) {
    return value == null ? null : of(value);
  }
}
