package dev.rollforward.ingest.values;

import dev.rollforward.ingest.BadRecordException;
import dev.rollforward.model.Column;
import dev.rollforward.model.ColumnType;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads the spellings that only CSV has: decimal commas, thousands separators and a quoted NULL.
 */
public final class CsvCells {
  private static final Pattern POINTED_THOUSANDS =
      Pattern.compile("[-+]?[1-9]\\d{0,2}(\\.\\d{3})++");
  private static final Pattern WITH_COMMA =
      Pattern.compile(
          "[-+]?(\\d*+|[1-9]\\d{0,2}([. \u00a0\u202f']\\d{3})++)(,\\d*+)?([eE][-+]?\\d++)?");
  private static final Pattern WITH_POINT =
      Pattern.compile(
          "[-+]?(\\d*+|[1-9]\\d{0,2}([, \u00a0\u202f']\\d{3})++)(\\.\\d*+)?([eE][-+]?\\d++)?");

  private CsvCells() {}

  public static @Nullable String read(Column column, String cell, Notation notation)
      throws BadRecordException {
    ColumnType type = column.type();
    // A writer that quotes every cell writes NULL as "". Only a text or binary column can hold an
    // empty value.
    if (cell.isEmpty() && !type.isText() && type.kind() != ColumnType.Kind.BINARY) {
      return null;
    }
    try {
      return type.isNumber() ? number(type, cell, notation.decimalMark()) : cell;
    } catch (BadRecordException e) {
      throw Values.errorIn(column, cell, e);
    }
  }

  private static String number(ColumnType type, String cell, @Nullable Character mark)
      throws BadRecordException {
    if (mark == null) {
      if (cell.indexOf(',') >= 0
          || (type.isInteger()
              && cell.indexOf('.') >= 0
              && POINTED_THOUSANDS.matcher(cell.strip()).matches())) {
        throw new BadRecordException(
            "has a decimal mark or a thousands separator, and could be read either way. "
                + Notation.remedy("decimal-mark", "',' or '.'"));
      }
      return cell;
    }
    String text = cell.strip();
    if ((mark == ',' ? WITH_COMMA : WITH_POINT).matcher(text).matches()) {
      return text.replaceAll("[^-+\\deE" + mark + "]", "").replace(mark, '.');
    }
    if (text.contains(".") || text.contains(",")) {
      throw new BadRecordException("is not a number with the decimal mark '" + mark + "'");
    }
    return text;
  }
}
