package dev.rollforward.merge;

import dev.rollforward.model.Column;
import dev.rollforward.model.ColumnType;
import dev.rollforward.model.Day;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.IntStream;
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

  /** The source's own table at the end of each day. */
  final Map<Day, List<List<Object>>> tableAt = new HashMap<>();

  private final Random random;
  private final double afterShare;
  private final double beforeShare;
  private final List<Map<String, Object>> rows = new ArrayList<>();

  /** Changes share a commit time only within a transaction. */
  SourceHistory(long seed, int largestTransaction) {
    this(seed, largestTransaction, false);
  }

  /** With {@code collides}, some statements put two rows under one key for a moment. */
  SourceHistory(long seed, int largestTransaction, boolean collides) {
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
    load = table();
    for (int day = 1; day <= DAYS; day++) {
      LocalDateTime time = TableUnderTest.LOAD_DAY.date().plusDays(day).atStartOfDay();
      for (int transaction = 0; transaction < 20; transaction++) {
        time = time.plusMinutes(1 + random.nextInt(60));
        for (int i = random.nextInt(largestTransaction); i >= 0; i--) {
          if (collides && rows.size() > 1 && random.nextInt(5) == 0) {
            collide(time);
          } else {
            changes.add(change(idOf(changes.size()), time));
          }
        }
      }
      tableAt.put(TableUnderTest.LOAD_DAY.plus(day), table());
    }
  }

  boolean hasWholeBeforeImages() {
    return beforeShare == 1;
  }

  private List<List<Object>> table() {
    return rows.stream().map(row -> columns.stream().map(c -> row.get(c.name())).toList()).toList();
  }

  private void collide(LocalDateTime time) {
    List<Map<String, Object>> chosen = new ArrayList<>(rows);
    Collections.shuffle(chosen, random);
    if (random.nextInt(4) == 0) {
      replaceRow(chosen.get(0), time);
    } else {
      shiftKeys(chosen.subList(0, 2 + random.nextInt(chosen.size() - 1)), time);
    }
  }

  /**
   * Like SET id = id + 1: each row takes the key of the next. The last takes a free key, or the
   * first row's.
   */
  private void shiftKeys(List<Map<String, Object>> moving, LocalDateTime time) {
    List<Map<String, Object>> keys = new ArrayList<>(moving.stream().map(this::keyOf).toList());
    keys.add(freeKey().filter(key -> random.nextBoolean()).orElse(keys.get(0)));
    List<Integer> order = new ArrayList<>(IntStream.range(0, moving.size()).boxed().toList());
    Collections.shuffle(order, random);
    for (int place : order) {
      changes.add(
          update(
              idOf(changes.size()),
              time,
              moving.get(place),
              beforeImage(moving.get(place)),
              keys.get(place + 1)));
    }
  }

  /** Inserts a row under a live key, and then deletes one of the two. */
  private void replaceRow(Map<String, Object> resident, LocalDateTime time) {
    Map<String, Object> image = with(drawn(afterShare), keyOf(resident));
    // An equal insert at the same time may be a resend. The log cannot say, so that day fails.
    if (changes.stream()
        .anyMatch(
            other ->
                other.committed().equals(time)
                    && other.operation() == 'I'
                    && other.after().equals(image))) {
      return;
    }
    Map<String, Object> visitor = new HashMap<>(image);
    changes.add(new LoggedChange(idOf(changes.size()), 'I', time, Map.of(), image, true));
    if (random.nextBoolean()) {
      Map<String, Object> row = random.nextBoolean() ? resident : visitor;
      changes.add(update(idOf(changes.size()), time, row, beforeImage(row), keyOf(row)));
    }
    boolean residentLeaves = random.nextInt(4) > 0;
    changes.add(
        new LoggedChange(
            idOf(changes.size()),
            'D',
            time,
            beforeImage(residentLeaves ? resident : visitor),
            Map.of(),
            true));
    if (residentLeaves) {
      resident.clear();
      resident.putAll(visitor);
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
    Map<String, Object> before = beforeImage(row);
    if (roll >= 88) {
      rows.remove(row);
      return new LoggedChange(id, 'D', time, before, Map.of(), true);
    }
    return update(id, time, row, before, free.filter(key -> roll < 40).orElse(keyOf(row)));
  }

  private Map<String, Object> beforeImage(Map<String, Object> row) {
    Map<String, Object> before = keyOf(row);
    for (Column column : columns.subList(keyColumns, columns.size())) {
      if (random.nextDouble() < beforeShare) {
        before.put(column.name(), row.get(column.name()));
      }
    }
    return before;
  }

  private LoggedChange update(
      String id,
      LocalDateTime time,
      Map<String, Object> row,
      Map<String, Object> before,
      Map<String, Object> newKey) {
    Map<String, Object> after = with(drawn(afterShare), newKey);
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
