package dev.rollforward.cli.demo;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.rollforward.model.CommitTime;
import dev.rollforward.model.Day;
import java.math.BigDecimal;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** A made-up source database: it changes its orders, and reports that as GoldenGate would. */
final class Shop {
  private static final List<String> COLUMNS = List.of("OID", "CUSTOMER", "AMOUNT", "STATE", "NOTE");
  private static final List<String> STATES = List.of("paid", "packed", "shipped", "delivered");
  private static final int FIRST_ORDERS = 1000;
  private static final int CHANGES_A_DAY = 200;

  private final Random random = new Random(20161206);
  private final NavigableMap<Long, ObjectNode> orders = new TreeMap<>();
  private long lastOid;
  private long position;
  private LocalDateTime now = LocalDateTime.MIN;

  Shop() {
    for (int i = 0; i < FIRST_ORDERS; i++) {
      newOrder();
    }
  }

  /** The table as CSV lines, in key order. No value here needs quotes. */
  List<String> dump() {
    List<String> lines =
        new ArrayList<>(List.of(String.join(",", COLUMNS).toLowerCase(Locale.ROOT)));
    for (ObjectNode order : orders.values()) {
      lines.add(
          COLUMNS.stream().map(column -> order.path(column).asText("")).collect(joining(",")));
    }
    return lines;
  }

  List<String> trade(Day day) {
    now = day.date().atTime(8, 0);
    List<String> changes = new ArrayList<>();
    for (int i = 0; i < CHANGES_A_DAY; i++) {
      int roll = random.nextInt(10);
      if (roll < 3) {
        changes.add(change("I", null, newOrder()));
      } else if (roll < 4) {
        long oid = anyOid();
        orders.remove(oid);
        changes.add(change("D", keyOf(oid), null));
      } else {
        changes.add(setState(anyOid(), STATES.get(random.nextInt(STATES.size()))));
      }
    }
    return changes;
  }

  String renumberAnOrder() {
    return update(anyOid(), keyOf(++lastOid));
  }

  /** Returns the order's number. */
  long placeAnOrder(List<String> changes) {
    changes.add(change("I", null, newOrder()));
    return lastOid;
  }

  String setState(long oid, String state) {
    return update(oid, keyOf(oid).put("STATE", state));
  }

  /** An update carries the key and the changed columns alone, before and after. */
  private String update(long oid, ObjectNode after) {
    ObjectNode order = requireNonNull(orders.remove(oid));
    ObjectNode before =
        order.deepCopy().retain(after.propertyStream().map(Map.Entry::getKey).toList());
    order.setAll(after);
    orders.put(order.path("OID").asLong(), order);
    return change("U", before, after);
  }

  private ObjectNode newOrder() {
    ObjectNode order =
        keyOf(++lastOid)
            .put("CUSTOMER", "customer " + random.nextInt(300))
            .put("AMOUNT", BigDecimal.valueOf(100 + random.nextInt(50_000), 2).toPlainString())
            .put("STATE", "new")
            .put("NOTE", random.nextInt(5) == 0 ? "加急" : null);
    orders.put(lastOid, order);
    return order;
  }

  private long anyOid() {
    return requireNonNull(orders.floorKey(orders.firstKey() + random.nextLong(lastOid)));
  }

  private static ObjectNode keyOf(long oid) {
    return JsonNodeFactory.instance.objectNode().put("OID", oid);
  }

  private String change(String operation, @Nullable ObjectNode before, @Nullable ObjectNode after) {
    now = now.plusSeconds(1 + random.nextInt(240));
    position += 150 + random.nextInt(100);
    ObjectNode record =
        JsonNodeFactory.instance
            .objectNode()
            .put("table", "SHOP.ORDERS")
            .put("op_type", operation)
            .put("op_ts", new CommitTime(now).toString())
            .put("pos", String.format(Locale.ROOT, "%020d", position));
    if (before != null) {
      record.set("before", before);
    }
    if (after != null) {
      record.set("after", after);
    }
    return record.toString();
  }
}
