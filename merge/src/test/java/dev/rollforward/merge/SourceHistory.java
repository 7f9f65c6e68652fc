package dev.rollforward.merge;

import dev.rollforward.model.Column;
import dev.rollforward.model.ColumnType;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;

/**
 * A history that a real source could produce: transactions on existing rows, with correct before
 * images. It uses few values, so a row often returns to an earlier state.
 */
final class SourceHistory {
  static final int DAYS = 2;

  final List<Column> columns = new ArrayList<>();
  final int keyColumns;
  final List<List<Object>> load;

  /** Each change once, in commit order. */
  final List<LoggedChange> changes = new ArrayList<>();

  private final Random random;
  private final double afterShare;
  private final double beforeShare;
  private final List<Map<String, Object>> rows = new ArrayList<>();

  /** Changes share a commit time only within a transaction. */
  SourceHistory(long seed, int largestTransaction) {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    afterShare = seed % 2 == 0 ? 1 : 0.5;
    beforeShare = List.of(1.0, 0.5, 0.0).get((int) (seed % 3));
    keyColumns = 1 + random.nextInt(2);
    List<String> types = new ArrayList<>(RandomValues.BY_TYPE.keySet());
    Collections.shuffle(types, random);
    Stream.concat(
            Stream.of("bigint", "string").limit(keyColumns),
            types.stream().limit(seed % 4 == 1 ? types.size() : 1 + random.nextInt(2)))
        .forEach(type -> columns.add(new Column("c" + columns.size(), ColumnType.parse(type))));
    for (int i = 0; i < 4; i++) {
      freeKey().ifPresent(key -> rows.add(with(drawn(1), key)));
    }
    load = rows.stream().map(row -> columns.stream().map(c -> row.get(c.name())).toList()).toList();
    for (int day = 1; day <= DAYS; day++) {
      LocalDateTime time = TableUnderTest.LOAD_DAY.date().plusDays(day).atStartOfDay();
      for (int transaction = 0; transaction < 20; transaction++) {
        time = time.plusMinutes(1 + random.nextInt(60));
        for (int i = random.nextInt(largestTransaction); i >= 0; i--) {
          changes.add(change(idOf(changes.size()), time));
        }
      }
    }
  }

  static String idOf(int place) {
    return String.format(Locale.ROOT, "%06d", place);
  }

  private LoggedChange change(String id, LocalDateTime time) {
    int roll = random.nextInt(100);
    Optional<Map<String, Object>> free = freeKey();
    if (roll == 0) {
      rows.clear();
      return new LoggedChange(id, 'T', time, Map.of(), Map.of(), true);
    }
    if (free.isPresent() && (rows.isEmpty() || roll < 20)) {
      Map<String, Object> image = with(drawn(afterShare), free.get());
      rows.add(new HashMap<>(image));
      return new LoggedChange(id, 'I', time, Map.of(), image, true);
    }
    Map<String, Object> row = rows.get(random.nextInt(rows.size()));
    Map<String, Object> before = keyOf(row);
    for (Column column : columns.subList(keyColumns, columns.size())) {
      if (random.nextDouble() < beforeShare) {
        before.put(column.name(), row.get(column.name()));
      }
    }
    if (roll >= 88) {
      rows.remove(row);
      return new LoggedChange(id, 'D', time, before, Map.of(), true);
    }
    Map<String, Object> after =
        with(drawn(afterShare), free.filter(key -> roll < 40).orElse(keyOf(row)));
    row.putAll(after);
    return new LoggedChange(id, 'U', time, before, after, true);
  }

  private Optional<Map<String, Object>> freeKey() {
    Map<String, Object> key = new HashMap<>();
    columns.subList(0, keyColumns).forEach(c -> key.put(c.name(), RandomValues.draw(random, c)));
    return Optional.of(key)
        .filter(drawn -> rows.stream().map(this::keyOf).noneMatch(drawn::equals));
  }

  private Map<String, Object> keyOf(Map<String, Object> row) {
    Map<String, Object> key = new HashMap<>();
    columns
        .subList(0, keyColumns)
        .forEach(column -> key.put(column.name(), row.get(column.name())));
    return key;
  }

  private Map<String, Object> drawn(double share) {
    Map<String, Object> values = new HashMap<>();
    for (Column column : columns.subList(keyColumns, columns.size())) {
      if (random.nextDouble() < share) {
        values.put(column.name(), RandomValues.draw(random, column));
      }
    }
    return values;
  }

  private static Map<String, Object> with(Map<String, Object> image, Map<String, Object> key) {
    image.putAll(key);
    return image;
  }
}
