package dev.rollforward.cli.init.sample;

import dev.rollforward.ingest.changes.SchemaHint;
import dev.rollforward.ingest.text.Literal;
import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * The type that fits every sampled value of a column, and is least likely to refuse a later one.
 */
final class ColumnGuess {
  private static final Pattern NUMBER = Pattern.compile("-?(0|[1-9]\\d*+)?(\\.\\d++)?");
  private static final Pattern TIME =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\d([ :T]\\d\\d:\\d\\d:\\d\\d(\\.\\d{1,6}0{0,3})?)?");
  private static final int USUAL_SCALE = 10;
  private static final int LARGEST_SCALE = 18;
  private static final int BIGINT_DIGITS = 18;
  private static final int DECIMAL_DIGITS = 38;

  /** A time in 1973, as milliseconds since 1970. */
  private static final int EPOCH_DIGITS = 12;

  private final String source;
  private final Set<Kind> kinds = EnumSet.noneOf(Kind.class);
  private final Set<String> declared = new HashSet<>();
  private int wholeDigits;
  private int scale;

  private enum Kind {
    NUMBER,
    QUOTED_NUMBER,
    TRUTH,
    TIME,
    NESTED,
    TEXT
  }

  ColumnGuess(String source) {
    this.source = source;
  }

  String source() {
    return source;
  }

  void see(SchemaHint.Value value) {
    if (value.declaredType() != null) {
      declared.add(value.declaredType());
    }
    Object raw = value.raw();
    if (raw != null) {
      kinds.add(kindOf(raw));
    }
  }

  String type() {
    if (declared.size() == 1) {
      return declared.iterator().next();
    }
    if (!declared.isEmpty() || kinds.size() != 1) {
      return "string";
    }
    return switch (kinds.iterator().next()) {
      case NUMBER -> numberType();
      case TRUTH -> "boolean";
      // Oracle's DATE has a time of day, whatever a sample shows.
      case TIME -> "timestamp";
      case QUOTED_NUMBER, NESTED, TEXT -> "string";
    };
  }

  /** Says what the user should check about this column. Empty if there is nothing. */
  String remark(boolean mayBeEncoded) {
    if (!declared.isEmpty()) {
      return "";
    }
    if (kinds.isEmpty()) {
      return "always NULL in the sample";
    }
    if (kinds.equals(Set.of(Kind.QUOTED_NUMBER))) {
      return "numbers in the sample: " + numberType() + " would hold them";
    }
    if (mayBeEncoded
        && kinds.equals(Set.of(Kind.NUMBER))
        && scale == 0
        && wholeDigits >= EPOCH_DIGITS) {
      return "perhaps a time: see sent-as in docs/formats.md";
    }
    return kinds.contains(Kind.NESTED) && !mayBeEncoded
        ? "objects or lists, which no column takes: move it to ignore-columns"
        : "";
  }

  private Kind kindOf(Object raw) {
    if (!(raw instanceof String || raw instanceof Literal)) {
      return Kind.NESTED;
    }
    String text = raw.toString();
    if (raw instanceof Literal && (text.equals("true") || text.equals("false"))) {
      return Kind.TRUTH;
    }
    if (text.length() < 100
        && (raw instanceof Literal || NUMBER.matcher(text).matches())
        && measure(text)) {
      return raw instanceof Literal ? Kind.NUMBER : Kind.QUOTED_NUMBER;
    }
    return TIME.matcher(text).matches() && !text.startsWith("0000") ? Kind.TIME : Kind.TEXT;
  }

  private boolean measure(String text) {
    try {
      BigDecimal number = new BigDecimal(text);
      scale = Math.max(scale, number.scale());
      wholeDigits =
          (int)
              Math.max(
                  wholeDigits,
                  Math.min(Integer.MAX_VALUE, (long) number.precision() - number.scale()));
      return true;
    } catch (NumberFormatException notFinite) {
      return false;
    }
  }

  private String numberType() {
    if (scale == 0 && wholeDigits <= BIGINT_DIGITS) {
      return "bigint";
    }
    int places = scale == 0 ? 0 : (scale <= USUAL_SCALE / 2 ? USUAL_SCALE : LARGEST_SCALE);
    return scale > places || wholeDigits > DECIMAL_DIGITS - places
        ? "string"
        : "decimal(38," + places + ")";
  }
}
