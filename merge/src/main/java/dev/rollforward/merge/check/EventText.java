package dev.rollforward.merge.check;

import dev.rollforward.model.RecordIdText;
import dev.rollforward.warehouse.Row;

/** Describes a change from a row of a check's sample query. */
final class EventText {
  private EventText() {}

  static String operation(Row event) {
    if (event.text("optype").equals("U") && !event.text("kind").equals("stay")) {
      return "key change";
    }
    return switch (event.text("optype")) {
      case "I" -> "insert";
      case "D" -> "delete";
      default -> "update";
    };
  }

  /** Describes a change that found a row where it expected none, or none where it expected one. */
  static String existenceViolation(Row event) {
    return operation(event)
        + (event.text("kind").equals("enter") ? " onto a live row" : " of a missing row");
  }

  static String origin(Row event) {
    return " (id %s at %s)"
        .formatted(RecordIdText.of(event.text("record_id")), event.text("readtime"));
  }
}
