package dev.rollforward.merge;

import dev.rollforward.model.Column;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** Values of every type. There are few of each, so that keys collide, and most are extremes. */
final class RandomValues {
  static final Map<String, List<Object>> BY_TYPE = new LinkedHashMap<>();

  static {
    BY_TYPE.put("tinyint", List.of(0L, -128L, 127L, 1L));
    BY_TYPE.put("smallint", List.of(0L, -32768L, 32767L, 1L));
    BY_TYPE.put("int", List.of(0L, -2147483648L, 2147483647L, 1L));
    BY_TYPE.put("bigint", List.of(0L, -Long.MAX_VALUE, Long.MAX_VALUE, Long.MAX_VALUE - 1, 1L));
    BY_TYPE.put("float", List.of(0f, 0.1f, -Float.MAX_VALUE, Float.MIN_VALUE));
    BY_TYPE.put("double", List.of(0d, 0.1, Math.nextUp(0.1), -Double.MAX_VALUE, Double.MIN_VALUE));
    BY_TYPE.put(
        "decimal(38,10)",
        decimals("0.0000000000", "-0.0000000001", "9999999999999999999999999999.9999999999"));
    BY_TYPE.put("decimal(4,2)", decimals("0.00", "-99.99", "1.50"));
    BY_TYPE.put("boolean", List.of(true, false));
    BY_TYPE.put("string", List.of("", " ", "null", "a", "A", "a ", "it's \\N\n\"订单\" 🧾", ",c1,"));
    BY_TYPE.put("char", List.of("", "AB", " AB"));
    BY_TYPE.put("binary", List.of(bytes(""), bytes("00"), bytes("00ff80"), bytes("c3".repeat(90))));
    BY_TYPE.put(
        "date",
        Stream.of("1970-01-01", "0001-01-01", "1582-10-10", "9999-12-31")
            .<Object>map(LocalDate::parse)
            .toList());
    BY_TYPE.put(
        "timestamp",
        Stream.of(
                "1970-01-02T00:00:00",
                "0001-01-01T00:00:00",
                "1969-12-31T23:59:59.999999",
                "2016-03-13T02:30:00.000141",
                "9999-12-31T23:59:59.999999")
            .<Object>map(LocalDateTime::parse)
            .toList());
  }

  private RandomValues() {}

  static Object draw(Random random, Column column) {
    List<Object> values = BY_TYPE.get(column.type().toString());
    int index = random.nextInt(values.size() + 1);
    return index == values.size() ? null : values.get(index);
  }

  private static List<Object> decimals(String... texts) {
    return Stream.of(texts).<Object>map(BigDecimal::new).toList();
  }

  private static ByteBuffer bytes(String hex) {
    return ByteBuffer.wrap(HexFormat.of().parseHex(hex));
  }
}
