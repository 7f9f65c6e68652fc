package dev.rollforward.cli;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;

/**
 * Random changes of orders for 20161201 to 20161206, and the rows that replaying them one by one
 * gives for each day.
 */
final class Trail {
  static final int DAYS = 6;

  private final List<String> changes = new ArrayList<>();
  private final Map<String, List<String>> rowsByDay = new TreeMap<>();

  Trail(Random random, int changesPerDay) {
    NavigableMap<Integer, String> rows = new TreeMap<>();
    for (int day = 1; day <= DAYS; day++) {
      for (int i = 0; i < changesPerDay; i++) {
        change(
            random,
            rows,
            "0" + day + " 10:00",
            random.nextInt(changesPerDay),
            random.nextInt(changesPerDay));
      }
      rowsByDay.put(
          "2016120" + day,
          rows.entrySet().stream().map(row -> row.getKey() + "," + row.getValue()).toList());
    }
  }

  List<String> changes() {
    return changes;
  }

  Map<String, List<String>> rowsByDay() {
    return rowsByDay;
  }

  private void change(Random random, Map<Integer, String> rows, String time, int oid, int num) {
    String row = rows.get(oid);
    String update =
        CommandFixture.update(changes.size(), time, "'OID':%s,'NUM':%s".formatted(oid, num));
    if (row == null) {
      rows.put(oid, num + ",n" + num);
      changes.add(update.replace("\"U\"", "\"I\"").replace("}}", ",\"NOTE\":\"n" + num + "\"}}"));
    } else if (random.nextInt(5) == 0) {
      rows.remove(oid);
      changes.add(
          update
              .replace("\"U\"", "\"D\"")
              .replaceAll("\"after\".*", "\"before\":{\"OID\":" + oid + "}}"));
    } else if (!rows.containsKey(num)) {
      rows.put(num, rows.remove(oid));
      changes.add(
          update.replaceAll(
              "\"after\".*", "\"before\":{\"OID\":" + oid + "},\"after\":{\"OID\":" + num + "}}"));
    } else {
      rows.put(oid, num + row.substring(row.indexOf(',')));
      changes.add(update);
    }
  }
}
