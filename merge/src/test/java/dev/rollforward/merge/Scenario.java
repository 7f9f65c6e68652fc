package dev.rollforward.merge;

import static dev.rollforward.merge.Orders.delete;
import static dev.rollforward.merge.Orders.insert;
import static dev.rollforward.merge.Orders.truncate;
import static dev.rollforward.merge.Orders.update;

import java.util.List;
import java.util.Locale;

/** The kinds of day that have a script of their own. Each starts from orders 1 and 2. */
enum Scenario {
  IDLE(1),
  WHOLE_ROWS(6),
  PARTIAL_UPDATES(6),
  DUPLICATES(6),
  TRUNCATE(6),
  KEY_CHANGES(9),
  KEY_SWAP(9),
  RESENDS(14);

  /** The jobs on MaxCompute, with the partition statistics and the clean-up. */
  final int jobs;

  Scenario(int jobs) {
    this.jobs = jobs;
  }

  String fileName() {
    return name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  List<LoggedChange> changes() {
    LoggedChange whole = update(1, "oid=1 pid=2 num=1", "oid=1 pid=2 num=2");
    LoggedChange later = insert(2, "oid=3 pid=1 num=1").at("2016-12-06 11:00:00");
    return switch (this) {
      case IDLE -> List.of();
      case WHOLE_ROWS -> List.of(whole, later, delete(3, "oid=2").at("2016-12-06 12:00:00"));
      case PARTIAL_UPDATES -> List.of(update(1, "oid=1", "num=2"), later);
      case DUPLICATES -> List.of(whole, later, whole);
      case TRUNCATE -> List.of(truncate(1), later);
      case KEY_CHANGES -> List.of(update(1, "oid=1", "oid=9 num=2"), later);
      case KEY_SWAP ->
          List.of(update(1, "oid=1 pid=2 num=1", "oid=2"), update(2, "oid=2 pid=5 num=7", "oid=1"));
      case RESENDS -> List.of(whole, later, whole.withId("00011"), later.withId("00012"));
    };
  }
}
