package dev.rollforward.merge;

import dev.rollforward.sql.Sql;
import dev.rollforward.warehouse.Session;
import dev.rollforward.warehouse.Warehouse;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Passes everything to a real warehouse, and keeps the text of each statement. */
final class RecordingWarehouse {
  final List<String> statements = new ArrayList<>();
  final Warehouse warehouse;

  RecordingWarehouse(Warehouse real) {
    this.warehouse = recording(Warehouse.class, real);
  }

  private <T> T recording(Class<T> type, T real) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> {
              Stream.ofNullable(arguments)
                  .flatMap(Stream::of)
                  .filter(Sql.class::isInstance)
                  .forEach(sql -> statements.add(((Sql) sql).text()));
              Object result = method.invoke(real, arguments);
              return result instanceof Session session ? recording(Session.class, session) : result;
            }));
  }
}
