package dev.rollforward.merge;

import dev.rollforward.model.Column;
import dev.rollforward.model.ColumnType;
import dev.rollforward.model.Day;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Short ways to write rows and changes of a small table: oid, pid, num. */
final class Orders {
  static final List<Column> COLUMNS =
      Stream.of("oid", "pid", "num").map(name -> new Column(name, ColumnType.BIGINT)).toList();
  static final Day SIXTH = Day.parse("20161206");
  static final Day SEVENTH = Day.parse("20161207");

  private Orders() {}

  static List<Object> order(Integer... values) {
    return Stream.of(values)
        .<Object>map(value -> value == null ? null : value.longValue())
        .toList();
  }

  static LoggedChange insert(int id, String after) {
    return change(id, 'I', "", after);
  }

  static LoggedChange update(int id, String before, String after) {
    return change(id, 'U', before, after);
  }

  static LoggedChange delete(int id, String before) {
    return change(id, 'D', before, "");
  }

  static LoggedChange truncate(int id) {
    return change(id, 'T', "", "");
  }

  private static LoggedChange change(int id, char operation, String before, String after) {
    return new LoggedChange(
        String.format(Locale.ROOT, "%05d", id),
        operation,
        SIXTH.date().atTime(10, 0),
        image(before),
        image(after),
        true);
  }

  /** Reads {@code oid=1 num=null}. */
  private static Map<String, Object> image(String text) {
    Map<String, Object> image = new HashMap<>();
    Matcher pair = Pattern.compile("(\\w+)=(\\w+)").matcher(text);
    while (pair.find()) {
      image.put(pair.group(1), pair.group(2).equals("null") ? null : Long.valueOf(pair.group(2)));
    }
    return image;
  }
}
