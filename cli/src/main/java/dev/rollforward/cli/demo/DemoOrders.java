package dev.rollforward.cli.demo;

import dev.rollforward.model.Day;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/** The demo's files, and the table that they were drawn from. */
public final class DemoOrders {
  private static final ZoneId ZONE = ZoneId.of("Asia/Shanghai");
  private static final int DAYS = 3;
  private static final String SETTINGS =
      """
      home: data
      timezone: Asia/Shanghai
      tables:
        orders:
          source-table: SHOP.ORDERS
          key: [oid]
          columns:
            oid: bigint
            customer: string
            amount: decimal(10,2)
            state: string
            note: string
      """;

  private final Path folder;
  private final Day lastDay;
  private final Shop shop = new Shop();
  private long troubledOrder;

  private DemoOrders(Path folder, Day lastDay) {
    this.folder = folder;
    this.lastDay = lastDay;
  }

  /** The changes end yesterday, so that the commands' defaults suit them. */
  public static DemoOrders writeTo(Path folder, Clock clock) throws IOException {
    DemoOrders orders = new DemoOrders(folder, Day.of(clock.instant(), ZONE).previous());
    orders.write();
    return orders;
  }

  private void write() throws IOException {
    Files.writeString(settings(), SETTINGS);
    Files.write(dump(), shop.dump());
    List<String> changes = new ArrayList<>();
    Day day = loadDay();
    for (int i = 1; i <= DAYS; i++) {
      day = day.next();
      changes.addAll(shop.trade(day));
      if (i == 1) {
        changes.add(shop.renumberAnOrder());
        changes.add(changes.get(0));
      } else if (i == 2) {
        troubledOrder = shop.placeAnOrder(changes);
        Files.write(lateChange(), List.of(shop.setState(troubledOrder, "paid")));
        changes.add(shop.setState(troubledOrder, "shipped"));
      }
    }
    Files.write(changes(), changes);
    Files.write(finalDump(), shop.dump());
  }

  /** The order whose payment is missing from the changes, until the late one arrives. */
  public long troubledOrder() {
    return troubledOrder;
  }

  public Day loadDay() {
    return new Day(lastDay.date().minusDays(DAYS));
  }

  public Day lastDay() {
    return lastDay;
  }

  public Path folder() {
    return folder;
  }

  public Path settings() {
    return folder.resolve("rollforward.yaml");
  }

  public Path dump() {
    return folder.resolve("orders.csv");
  }

  public Path changes() {
    return folder.resolve("changes.jsonl");
  }

  public Path lateChange() {
    return folder.resolve("late.jsonl");
  }

  public Path finalDump() {
    return folder.resolve("orders-now.csv");
  }
}
