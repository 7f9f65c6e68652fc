package dev.rollforward.ingest.changelog;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/**
 * Holds rows of one width as bytes. As objects they take five times the memory, and the garbage
 * collector spends a fifth of an ingest copying them.
 */
final class PackedRows implements Iterable<@Nullable Object[]> {
  private static final int LARGEST_PAGE = 1 << 18;
  private static final int LARGEST_FIXED_VALUE = 1 + 2 * Long.BYTES;

  private static final byte NULL = 0;
  private static final byte LONG = 1;
  private static final byte STRING = 2;
  private static final byte DOUBLE = 3;
  private static final byte FLOAT = 4;
  private static final byte DECIMAL = 5;
  private static final byte TIMESTAMP = 6;
  private static final byte DATE = 7;
  private static final byte BOOLEAN = 8;
  private static final byte BINARY = 9;

  private final int width;
  private final List<ByteBuffer> pages = new ArrayList<>();
  private ByteBuffer lastPage = ByteBuffer.allocate(0);
  private long bytes;
  private int count;

  PackedRows(int width) {
    this.width = width;
  }

  /** The memory that the rows take, which grows a page at a time. */
  long bytes() {
    return bytes;
  }

  void add(@Nullable Object[] row) {
    for (Object value : row) {
      pack(value);
    }
    count++;
  }

  private void pack(@Nullable Object value) {
    if (value == null) {
      start(NULL, 0);
    } else if (value instanceof Long number) {
      start(LONG, 0).putLong(number);
    } else if (value instanceof String text) {
      packBytes(STRING, text.getBytes(UTF_8));
    } else if (value instanceof Double number) {
      start(DOUBLE, 0).putDouble(number);
    } else if (value instanceof BigDecimal number) {
      packBytes(DECIMAL, number.unscaledValue().toByteArray()).putInt(number.scale());
    } else if (value instanceof LocalDateTime time) {
      packDate(TIMESTAMP, time.toLocalDate()).putLong(time.toLocalTime().toNanoOfDay());
    } else if (value instanceof LocalDate date) {
      packDate(DATE, date);
    } else if (value instanceof Float number) {
      start(FLOAT, 0).putFloat(number);
    } else if (value instanceof Boolean truth) {
      start(BOOLEAN, 0).put((byte) (truth ? 1 : 0));
    } else {
      packBytes(BINARY, (byte[]) value);
    }
  }

  private ByteBuffer packBytes(byte kind, byte[] value) {
    return start(kind, value.length).putInt(value.length).put(value);
  }

  private ByteBuffer packDate(byte kind, LocalDate date) {
    return start(kind, 0)
        .putInt(date.getYear())
        .put((byte) date.getMonthValue())
        .put((byte) date.getDayOfMonth());
  }

  /**
   * Starts a value, which never spans two pages. The first pages are small, because an input can
   * have many partitions.
   */
  private ByteBuffer start(byte kind, int variableBytes) {
    int needed = LARGEST_FIXED_VALUE + variableBytes;
    if (lastPage.remaining() < needed) {
      int size = Math.max(needed, (int) Math.min(bytes + 1024, LARGEST_PAGE));
      lastPage = ByteBuffer.allocate(size).order(ByteOrder.nativeOrder());
      pages.add(lastPage);
      bytes += size;
    }
    return lastPage.put(kind);
  }

  @Override
  public Iterator<@Nullable Object[]> iterator() {
    return new Unpacker();
  }

  private final class Unpacker implements Iterator<@Nullable Object[]> {
    private final Iterator<ByteBuffer> laterPages = pages.iterator();
    private ByteBuffer page = ByteBuffer.allocate(0);
    private int left = count;

    @Override
    public boolean hasNext() {
      return left > 0;
    }

    @Override
    public @Nullable Object[] next() {
      if (left == 0) {
        throw new NoSuchElementException();
      }
      left--;
      @Nullable Object[] row = new Object[width];
      for (int i = 0; i < width; i++) {
        if (!page.hasRemaining()) {
          page = laterPages.next().duplicate().flip().order(ByteOrder.nativeOrder());
        }
        row[i] = unpack();
      }
      return row;
    }

    private @Nullable Object unpack() {
      return switch (page.get()) {
        case NULL -> null;
        case LONG -> page.getLong();
        case STRING -> unpackText();
        case DOUBLE -> page.getDouble();
        case FLOAT -> page.getFloat();
        case DECIMAL -> new BigDecimal(new BigInteger(unpackBytes()), page.getInt());
        case TIMESTAMP -> unpackDate().atTime(LocalTime.ofNanoOfDay(page.getLong()));
        case DATE -> unpackDate();
        case BOOLEAN -> page.get() == 1;
        default -> unpackBytes();
      };
    }

    private String unpackText() {
      int length = page.getInt();
      int start = page.position();
      page.position(start + length);
      return new String(page.array(), start, length, UTF_8);
    }

    private byte[] unpackBytes() {
      byte[] value = new byte[page.getInt()];
      page.get(value);
      return value;
    }

    private LocalDate unpackDate() {
      return LocalDate.of(page.getInt(), page.get(), page.get());
    }
  }
}
