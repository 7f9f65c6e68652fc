package dev.rollforward.merge.check;

import dev.rollforward.model.Check;
import dev.rollforward.model.CheckStatus;
import dev.rollforward.model.RecordIdText;
import dev.rollforward.warehouse.Row;
import java.util.List;
import java.util.Map;

/**
 * Checks that ids alone can order an adopted log's changes, because such a log keeps no order of
 * arrival.
 */
public final class LogOrderCheck {
  private static final String NAME = "log-order";

  private LogOrderCheck() {}

  /** Takes the ids that several different changes share. */
  public static Check of(List<Row> sharedIds) {
    if (sharedIds.isEmpty()) {
      return new Check(NAME, CheckStatus.PASS, "every change has an id of its own", List.of());
    }
    return new Check(
        NAME,
        CheckStatus.FAIL,
        "different changes share an id, and the log does not say which came first. If they touch"
            + " one row, it may be wrong",
        sharedIds.stream()
            .map(
                row ->
                    new Check.Sample(
                        Map.of(),
                        "id %s: %s changes"
                            .formatted(
                                RecordIdText.of(row.text("record_id")), row.count("changes"))))
            .toList());
  }
}
