package dev.rollforward.merge;

import dev.rollforward.model.CommitTime;
import dev.rollforward.model.LogLayout;
import dev.rollforward.model.Table;
import java.nio.ByteBuffer;
import java.time.LocalDateTime;
import java.util.Map;

/**
 * A change as a test writes it. An image maps the columns that were sent to their values.
 *
 * @param statesNulls false for a record of the DataHub plugin, which does not say what was sent
 */
record LoggedChange(
    String id,
    char operation,
    LocalDateTime committed,
    Map<String, Object> before,
    Map<String, Object> after,
    boolean statesNulls) {

  LoggedChange at(String time) {
    return new LoggedChange(
        id, operation, LocalDateTime.parse(time.replace(' ', 'T')), before, after, statesNulls);
  }

  LoggedChange withId(String newId) {
    return new LoggedChange(newId, operation, committed, before, after, statesNulls);
  }

  LoggedChange asTuple() {
    return new LoggedChange(id, operation, committed, before, after, false);
  }

  Object[] toLogRow(Table table, long arrival) {
    LogLayout layout = new LogLayout(table);
    Object[] row = new Object[layout.width()];
    row[LogLayout.RECORD_ID] = id;
    row[LogLayout.OPTYPE] = String.valueOf(operation);
    row[LogLayout.READTIME] = new CommitTime(committed).toString();
    for (int i = 0; i < table.columns().size(); i++) {
      row[layout.before(i)] = stored(before.get(table.columns().get(i).name()));
      row[layout.after(i)] = stored(after.get(table.columns().get(i).name()));
    }
    if (statesNulls) {
      row[layout.beforeNulls()] = nulls(table, before);
      row[layout.afterNulls()] = nulls(table, after);
    }
    row[layout.arrival()] = arrival;
    return row;
  }

  /** Tests hold binary values in buffers, which compare by content. */
  static Object stored(Object value) {
    if (value instanceof ByteBuffer buffer) {
      byte[] bytes = new byte[buffer.remaining()];
      buffer.duplicate().get(bytes);
      return bytes;
    }
    return value;
  }

  private static String nulls(Table table, Map<String, Object> image) {
    return LogLayout.listNulls(
        table.columns().stream()
            .filter(column -> image.containsKey(column.name()) && image.get(column.name()) == null)
            .toList());
  }
}
