package dev.rollforward.warehouse;

import org.jspecify.annotations.Nullable;

/** Writes rows one by one. The rows are stored for certain only after {@link #finish} returns. */
public interface RowWriter extends AutoCloseable {
  void write(@Nullable Object[] row);

  void finish();

  @Override
  void close();
}
