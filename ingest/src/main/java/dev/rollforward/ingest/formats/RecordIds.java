package dev.rollforward.ingest.formats;

import dev.rollforward.ingest.BadRecordException;
import dev.rollforward.model.SafeText;

/** Makes record ids that sort correctly as text. */
final class RecordIds {
  private RecordIds() {}

  /** Pads one number of a position with zeros, so that 9 sorts before 10. */
  static String padded(String name, String number, int width) throws BadRecordException {
    boolean isNumber = !number.isEmpty();
    int significant = 0;
    for (int i = 0; i < number.length(); i++) {
      char digit = number.charAt(i);
      isNumber &= digit >= '0' && digit <= '9';
      significant += significant > 0 || digit != '0' ? 1 : 0;
    }
    if (!isNumber || significant > width) {
      throw new BadRecordException(
          "%s '%s' is not a number of up to %s digits"
              .formatted(name, SafeText.excerpt(number), width));
    }
    return "0".repeat(width - significant) + number.substring(number.length() - significant);
  }

  /** Checks an id that the source supplies, and returns it unchanged. */
  static String supplied(String id) throws BadRecordException {
    if (id.contains("E+") || !id.equals(id.strip())) {
      throw new BadRecordException(
          "record_id '%s' has blanks around it, or was rounded by a spreadsheet, so its order is lost"
              .formatted(SafeText.excerpt(id)));
    }
    return id;
  }
}
