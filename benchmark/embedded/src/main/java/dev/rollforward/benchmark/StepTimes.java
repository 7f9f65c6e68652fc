package dev.rollforward.benchmark;

import static java.util.stream.Collectors.joining;

import dev.rollforward.sql.Sql;
import dev.rollforward.warehouse.Session;
import dev.rollforward.warehouse.Warehouse;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Times each statement of a merge, to show where the time goes. */
final class StepTimes {
  private final Map<String, Double> seconds = new LinkedHashMap<>();

  /** Returns a view of the warehouse whose sessions are timed. */
  Warehouse watch(Warehouse warehouse) {
    return watch(Warehouse.class, warehouse);
  }

  private <T> T watch(Class<T> type, T target) {
    return type.cast(
        Proxy.newProxyInstance(
            type.getClassLoader(),
            new Class<?>[] {type},
            (proxy, method, arguments) -> call(target, method, arguments)));
  }

  private @Nullable Object call(Object target, Method method, Object @Nullable [] arguments)
      throws Throwable {
    long start = System.nanoTime();
    try {
      Object result = method.invoke(target, arguments);
      return result instanceof Session session ? watch(Session.class, session) : result;
    } catch (InvocationTargetException e) {
      throw e.getTargetException();
    } finally {
      double taken = (System.nanoTime() - start) / 1e9;
      statementIn(arguments).ifPresent(sql -> seconds.merge(stepOf(sql), taken, Double::sum));
    }
  }

  private static Optional<Sql> statementIn(Object @Nullable [] arguments) {
    return Stream.ofNullable(arguments)
        .flatMap(Stream::of)
        .filter(Sql.class::isInstance)
        .map(Sql.class::cast)
        .findFirst();
  }

  private static String stepOf(Sql statement) {
    return statement.template().substring(statement.template().indexOf('/') + 1);
  }

  @Override
  public String toString() {
    return seconds.entrySet().stream()
        .map(step -> String.format(Locale.ROOT, "%s %.2f", step.getKey(), step.getValue()))
        .collect(joining(", "));
  }
}
