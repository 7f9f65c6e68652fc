package dev.rollforward.merge;

import dev.rollforward.model.Column;
import dev.rollforward.model.ColumnType;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Random;

/** A table, its load and a few days of changes, all drawn from one seed. */
final class RandomHistory {
  static final int DAYS = 3;

  final List<Column> columns = new ArrayList<>();
  final int keyColumns;
  final List<List<Object>> load = new ArrayList<>();

  /** The changes in order of arrival, with repeats. */
  final List<LoggedChange> changes = new ArrayList<>();

  /** Whether every change fits its row, and ids agree with days. */
  final boolean healthy;

  private final Random random;
  private final boolean partial;
  private final boolean truncates;
  private final List<Map<String, Object>> liveKeys = new ArrayList<>();
  private Map<String, Object> lastKey = Map.of();

  RandomHistory(long seed) {
    random = new Random(seed * 0x9E3779B97F4A7C15L);
    // These come from the seed itself, so that a few consecutive seeds cover every kind of history.
    healthy = seed % 2 == 0;
    partial = seed % 5 != 0;
    truncates = seed % 3 == 0;
    keyColumns = 1 + random.nextInt(3);
    drawColumns(seed);
    drawLoad();
    drawChanges();
    deliver();
  }

  private void drawColumns(long seed) {
    List<String> types = new ArrayList<>(RandomValues.BY_TYPE.keySet());
    List<String> keyTypes = new ArrayList<>(types);
    keyTypes.removeAll(List.of("float", "double"));
    Collections.shuffle(types, random);
    List<String> chosen = new ArrayList<>();
    for (int i = 0; i < keyColumns; i++) {
      chosen.add(keyTypes.get((int) ((seed + 5L * i) % keyTypes.size())));
    }
    chosen.addAll(seed % 4 == 1 ? types : types.subList(0, random.nextInt(4)));
    chosen.forEach(type -> columns.add(new Column("c" + columns.size(), ColumnType.parse(type))));
  }

  private void drawLoad() {
    for (int i = random.nextInt(12); i > 0; i--) {
      Map<String, Object> key = values(columns.subList(0, keyColumns), 1);
      if (!liveKeys.contains(key)) {
        liveKeys.add(key);
        Map<String, Object> row = with(attributes(1), key);
        load.add(columns.stream().map(column -> row.get(column.name())).toList());
      }
    }
  }

  private void drawChanges() {
    long position = 0;
    for (int day = 1; day <= DAYS; day++) {
      int count = random.nextInt(8) == 0 ? 0 : 10 + random.nextInt(40);
      LocalDateTime midnight = TableUnderTest.LOAD_DAY.date().plusDays(day).atStartOfDay();
      for (int i = 0; i < count; i++) {
        boolean sharesId = !healthy && i > 0 && random.nextInt(10) == 0;
        position += sharesId ? 0 : 1;
        LocalDateTime time = midnight.plusSeconds(86_399L * i / (count - 1));
        if (!healthy) {
          // The shift is less than the allowed skew, but can cross midnight in both directions.
          time = time.plusMinutes(day == 1 && i < 3 ? 0 : random.nextInt(100) - 50);
        }
        // Ids of different widths, some the prefix of others: only their order as text counts.
        String id =
            String.format(Locale.ROOT, "%04d", position / 2) + (position % 2 == 0 ? "" : "0");
        changes.add(drawChange(id, time));
      }
    }
  }

  private LoggedChange drawChange(String id, LocalDateTime time) {
    Map<String, Object> drawn = values(columns.subList(0, keyColumns), 1);
    boolean drawnIsFree = !liveKeys.contains(drawn) || !healthy;
    int roll = random.nextInt(100);
    if (truncates && roll < 2) {
      liveKeys.clear();
      return new LoggedChange(id, 'T', time, Map.of(), Map.of(), true);
    }
    if (liveKeys.isEmpty() || (roll < 25 && drawnIsFree)) {
      liveKeys.add(drawn);
      return new LoggedChange(id, 'I', time, Map.of(), with(attributes(share()), drawn), true);
    }
    Map<String, Object> key = pickKey();
    if (roll >= 85) {
      liveKeys.remove(key);
      return new LoggedChange(id, 'D', time, with(attributes(0.3), key), Map.of(), true);
    }
    lastKey = roll < 60 && drawnIsFree ? drawn : key;
    liveKeys.remove(key);
    liveKeys.add(lastKey);
    return update(id, time, key, lastKey);
  }

  /** Often picks the key that was just changed, which makes chains of changes. */
  private Map<String, Object> pickKey() {
    if (!healthy && random.nextInt(5) == 0) {
      return values(columns.subList(0, keyColumns), 1);
    }
    return liveKeys.contains(lastKey) && random.nextInt(3) > 0
        ? lastKey
        : liveKeys.get(random.nextInt(liveKeys.size()));
  }

  private LoggedChange update(
      String id, LocalDateTime time, Map<String, Object> from, Map<String, Object> to) {
    Map<String, Object> before = with(attributes(0.3), from);
    Map<String, Object> after = with(attributes(share()), to);
    for (String name : from.keySet()) {
      if (Objects.equals(from.get(name), to.get(name)) && random.nextBoolean()) {
        (random.nextBoolean() ? before : after).remove(name);
      }
    }
    return new LoggedChange(id, 'U', time, before, after, true);
  }

  private void deliver() {
    for (int i = changes.size() / 5; i > 0; i--) {
      changes.add(changes.get(random.nextInt(changes.size())));
    }
    Collections.shuffle(changes, random);
  }

  private double share() {
    return partial ? 0.4 : 1;
  }

  private Map<String, Object> attributes(double share) {
    return values(columns.subList(keyColumns, columns.size()), share);
  }

  private Map<String, Object> values(List<Column> from, double share) {
    Map<String, Object> values = new LinkedHashMap<>();
    for (Column column : from) {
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
