package dev.rollforward.merge.check;

import dev.rollforward.model.SafeText;
import dev.rollforward.warehouse.Row;

/** Words for an event under a key, as the checks' sample queries give it. */
final class EventText {
  private EventText() {}

  static String operation(Row event) {
    if (event.flag("moves")) {
      return "key change";
    }
    return switch (event.text("optype")) {
      case "I" -> "insert";
      case "D" -> "delete";
      default -> "update";
    };
  }

  /** For an event that found its key taken where it expected it free, or the reverse. */
  static String surprise(Row event) {
    return operation(event)
        + (event.text("kind").equals("enter") ? " onto a live row" : " of a missing row");
  }

  static String origin(Row event) {
    return " (id %s at %s)"
        .formatted(SafeText.excerpt(event.text("record_id")), event.text("readtime"));
  }
}
