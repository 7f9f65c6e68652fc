package dev.rollforward.ingest.datahub;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rollforward.ingest.BadRecordException;
import dev.rollforward.ingest.values.Notation;
import dev.rollforward.ingest.values.Values;
import dev.rollforward.model.ColumnType;
import dev.rollforward.model.SafeText;
import dev.rollforward.warehouse.ValueText;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.time.ZoneId;

/**
 * Converts a source's value to the text that DataHub takes for a field's type. A value that would
 * change is refused.
 */
final class FieldValues {
  // DataHub allows 2 MB, and does not say whether a megabyte is decimal or binary.
  private static final int MAX_STRING_BYTES = 2_000_000;
  private static final int MAX_DECIMAL_DIGITS = 1000;

  private FieldValues() {}

  static String of(String text, TopicSchema.Field field, ColumnMapping column, ZoneId zone)
      throws BadRecordException {
    try {
      return switch (field.type()) {
        case STRING -> string(text);
        case DECIMAL -> decimal(text.strip());
        case BIGINT -> Long.toString(bigint(text));
        case TIMESTAMP -> Long.toString(Timestamps.checked(micros(text, column, zone)));
        default -> ValueText.of(parse(field.columnType(), text));
      };
    } catch (BadRecordException e) {
      throw new BadRecordException(
          "%s (%s): '%s' %s"
              .formatted(field.name(), field.type(), SafeText.excerpt(text), e.getMessage()),
          e);
    }
  }

  private static Object parse(ColumnType type, String text) throws BadRecordException {
    return Values.convert(type, text, Notation.UNSTATED);
  }

  private static String string(String text) throws BadRecordException {
    if (text.length() > MAX_STRING_BYTES / 3 && text.getBytes(UTF_8).length > MAX_STRING_BYTES) {
      throw new BadRecordException("is longer than 2 MB");
    }
    return text;
  }

  private static String decimal(String text) throws BadRecordException {
    try {
      BigDecimal number = text.length() > MAX_DECIMAL_DIGITS ? null : new BigDecimal(text);
      if (number == null || Math.abs((long) number.scale()) > MAX_DECIMAL_DIGITS) {
        throw new BadRecordException("is too long for a number");
      }
      return number.toPlainString();
    } catch (NumberFormatException e) {
      throw new BadRecordException("is not a number", e);
    }
  }

  private static long bigint(String text) throws BadRecordException {
    long value = (Long) parse(ColumnType.BIGINT, text);
    if (value == Long.MIN_VALUE) {
      throw new BadRecordException("is below DataHub's lowest BIGINT");
    }
    return value;
  }

  private static long micros(String text, ColumnMapping column, ZoneId zone)
      throws BadRecordException {
    if (!column.isDateFormat()) {
      return bigint(text);
    }
    DatePattern pattern = column.patternInUse();
    return pattern == null
        ? Timestamps.toMicros((LocalDateTime) parse(ColumnType.parse("timestamp"), text), zone)
        : pattern.toMicros(text.strip(), zone);
  }
}
